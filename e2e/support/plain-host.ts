import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Readable } from 'node:stream';

const FOLDER = '/courses/sycl/';

/** A static host at its plainest: the site in a sub-folder, with no header but the content's type. */
export async function plainHost(siteUrl: string) {
  const host = {
    url: '',
    requests: [] as string[],
    /** A test may hold a request back, or give the status that refuses it. */
    intercept: (async () => undefined) as (path: string) => Promise<number | undefined>,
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
    const { status, headers, body } = await fetch(new URL(path, siteUrl));
    response.writeHead(status, { 'Content-Type': headers.get('Content-Type') ?? '' });
    Readable.fromWeb(body as never).pipe(response);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  host.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}${FOLDER}`;
  return host;
}
