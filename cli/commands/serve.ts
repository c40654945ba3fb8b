import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { errorAt } from '../../engine/diagnostic.ts';
import { messageOf } from '../../engine/expect.ts';
import { siteFolder } from '../installation.ts';
import { parseStrictly, readPort } from '../options.ts';
import type { Report } from '../report.ts';
import { createSiteServer } from '../site-server.ts';
import { EXIT } from '../status.ts';

const LOOPBACK = '127.0.0.1';
/** A steady address matters: the browser keeps the user's work and the toolchain by origin. */
export const DEFAULT_PORT = 7925;
const ANY_PORT = 0;

/** Returns once it is listening. The server then keeps the process alive. */
export async function serve(args: readonly string[], report: Report): Promise<number> {
  const port = readPort(parseStrictly({ args: [...args], options: { port: { type: 'string' } } }).values.port);
  const server = createSiteServer(siteFolder());
  await listen(server, port ?? DEFAULT_PORT).catch((error: unknown) => {
    if (port !== undefined) throw error;
    report.note(
      'serve',
      `port ${DEFAULT_PORT} is taken, and projects that you saved there will not be at this address`,
    );
    return listen(server, ANY_PORT);
  });
  process.stdout.write(`syclpad is at http://${LOOPBACK}:${(server.address() as AddressInfo).port}/\n`);
  return EXIT.success;
}

async function listen(server: Server, port: number): Promise<void> {
  await once(server.listen(port, LOOPBACK), 'listening').catch((error: unknown) => {
    throw errorAt('serve', `cannot serve on port ${port} (${messageOf(error)}): choose another with --port`);
  });
}
