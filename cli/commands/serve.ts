import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { errorAt } from '../../engine/diagnostic.ts';
import { messageOf } from '../../engine/expect.ts';
import { siteFolder } from '../installation.ts';
import { parseStrictly } from '../options.ts';
import { createSiteServer } from '../site-server.ts';
import { EXIT, wrongCall } from '../status.ts';

const LOOPBACK = '127.0.0.1';
/** A steady address matters: the browser keeps the user's work and the toolchain by origin. */
const DEFAULT_PORT = 7925;
const ANY_PORT = 0;

/** Returns once it is listening. The server then keeps the process alive. */
export async function serve(args: readonly string[]): Promise<number> {
  const { port } = parseStrictly({ args: [...args], options: { port: { type: 'string' } } }).values;
  if (port !== undefined && !(/^\d+$/.test(port) && Number(port) <= 65535)) {
    throw wrongCall(`--port takes a number from 0 to 65535, not '${port}'`);
  }
  const server = createSiteServer(siteFolder());
  if (port === undefined) await listen(server, DEFAULT_PORT).catch(() => listen(server, ANY_PORT));
  else await listen(server, Number(port));
  process.stdout.write(`syclpad is at http://${LOOPBACK}:${(server.address() as AddressInfo).port}/\n`);
  return EXIT.success;
}

async function listen(server: Server, port: number): Promise<void> {
  await once(server.listen(port, LOOPBACK), 'listening').catch((error: unknown) => {
    throw errorAt('serve', `cannot serve on port ${port} (${messageOf(error)}): choose another with --port`);
  });
}
