import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Readable } from 'node:stream';
import { gunzipSync, gzipSync } from 'node:zlib';

const FOLDER = '/courses/sycl/';
const HASHED_NAME = /(-[\w-]{8})\.(js|css)\b/g;

/** A static host at its plainest: the site in a sub-folder, with no header but the content's type. */
export async function plainHost(siteUrl: string, address = '127.0.0.1') {
  let isNextVersion = false;
  const host = {
    url: '',
    requests: [] as string[],
    /** A test may hold a request back, or give the status that refuses it. */
    intercept: (async () => undefined) as (path: string) => Promise<number | undefined>,
    /** From now on it holds another version: each script and style has a new name, and the old ones are gone. */
    deployNextVersion: () => void (isNextVersion = true),
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
  const server = createServer(async ({ url = '' }, response) => {
    const path = url.slice(FOLDER.length);
    host.requests.push(path);
    const refusal = url.startsWith(FOLDER) ? await host.intercept(path) : 404;
    if (refusal) return void response.writeHead(refusal).end();
    if (isNextVersion && path.match(HASHED_NAME)) return void response.writeHead(404).end();
    const original = await fetch(new URL(path.replace('.next.', '.'), siteUrl));
    const type = original.headers.get('Content-Type') ?? '';
    response.writeHead(original.status, { 'Content-Type': type });
    const renamed = (text: string) => text.replace(HASHED_NAME, '$1.next.$2');
    if (isNextVersion && type.startsWith('text/')) response.end(renamed(await original.text()));
    else if (isNextVersion && /\.(js|css)\.gz$/.test(path))
      response.end(gzipSync(renamed(gunzipSync(await original.arrayBuffer()).toString()), { level: 1 }));
    else Readable.fromWeb(original.body as never).pipe(response);
  });
  await new Promise<void>((resolve) => server.listen(0, address, resolve));
  host.url = `http://${address}:${(server.address() as AddressInfo).port}${FOLDER}`;
  return host;
}
