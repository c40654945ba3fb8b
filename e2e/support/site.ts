import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

export interface Site {
  readonly url: string;
  close(): void;
}

/** Serves the built site with `syclpad serve`, on a free port. */
export async function serveSite(): Promise<Site> {
  const command = fileURLToPath(new URL('../../dist/cli/syclpad.js', import.meta.url));
  const server = spawn(process.execPath, [command, 'serve', '--port', '0'], { stdio: ['ignore', 'pipe', 'inherit'] });
  for await (const line of createInterface(server.stdout)) {
    const [url] = /http:\/\/\S+/.exec(line) ?? [];
    if (url !== undefined) return { url, close: () => void server.kill() };
  }
  throw new Error('`syclpad serve` ended without an address. Run `npm run build` first.');
}
