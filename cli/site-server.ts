import { createReadStream, existsSync, lstatSync, realpathSync, type Stats } from 'node:fs';
import { createServer, type IncomingMessage, type Server, type ServerResponse, STATUS_CODES } from 'node:http';
import { extname, join } from 'node:path';
import { pipeline } from 'node:stream';
import { mendedPath } from '../engine/share/link-mark.ts';
import { isInside } from '../workers/node/real-folder.ts';
import { COMPRESSIBLE_TYPES, COPY_ENDINGS } from '../workers/site/compressed-copies.ts';
import { SITE_HEADERS } from '../workers/site/headers.ts';
import { statusOf } from './disk.ts';

const HEADERS = { ...SITE_HEADERS, 'X-Content-Type-Options': 'nosniff', 'Cache-Control': 'no-cache' };

/** A link whose `#` has been encoded arrives whole. Chromium takes no longer answer to it than this. */
const LONGEST_ADDRESS = 250_000;

const MEDIA_TYPES: Partial<Record<string, string>> = {
  ...COMPRESSIBLE_TYPES,
  '.html': 'text/html; charset=utf-8',
  '.txt': 'text/plain; charset=utf-8',
  '.md': 'text/plain; charset=utf-8',
  '.json': 'application/json',
  '.map': 'application/json',
  '.webmanifest': 'application/manifest+json',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.ico': 'image/x-icon',
  '.woff': 'font/woff',
  '.woff2': 'font/woff2',
};

/** Serves the files of one folder, and nothing else. */
export function createSiteServer(folder: string): Server {
  const root = realpathSync(folder);
  return createServer({ maxHeaderSize: LONGEST_ADDRESS }, (request, response) => {
    for (const [name, value] of Object.entries(HEADERS)) response.setHeader(name, value);
    const found = findFile(root, request);
    const mended = found === 404 ? mendedPath(request.url ?? '') : undefined;
    if (typeof found !== 'number') send(found, request, response);
    else if (mended?.startsWith('/')) response.writeHead(302, { Location: mended }).end();
    else response.writeHead(found, { 'Content-Type': 'text/plain', Allow: 'GET, HEAD' }).end(STATUS_CODES[found]);
  });
}

interface SiteFile {
  readonly file: string;
  readonly status: Stats;
}

/** The file that is asked for, or the HTTP status that refuses it. */
function findFile(root: string, { method, url = '/' }: IncomingMessage): SiteFile | number {
  if (method !== 'GET' && method !== 'HEAD') return 405;
  const path = pathOf(url);
  if (path === undefined) return 400;
  const file = join(root, path.endsWith('/') ? `${path}index.html` : path);
  const status = isInside(root, file) ? statusOf(file) : undefined;
  return status?.isFile() && isInside(root, realpathSync(file)) ? { file, status } : 404;
}

function send({ file, status }: SiteFile, { method, headers }: IncomingMessage, response: ServerResponse): void {
  const tag = `"${status.size}-${status.mtimeMs}"`;
  response.setHeader('ETag', tag).setHeader('Vary', 'Accept-Encoding');
  if (headers['if-none-match'] === tag) return void response.writeHead(304).end();
  response.setHeader('Content-Type', MEDIA_TYPES[extname(file)] ?? 'application/octet-stream');
  const copy = compressedCopy(file, headers['accept-encoding'] ?? '');
  if (copy) response.setHeader('Content-Encoding', copy.encoding);
  response.setHeader('Content-Length', (copy?.status ?? status).size);
  if (method === 'HEAD') response.end();
  // A failure on either side closes the connection, which is all that can be done by then.
  else pipeline(createReadStream(copy?.file ?? file), response, () => undefined);
}

/** The smallest that the client takes. A link could lead out of the site, and does not count. */
function compressedCopy(file: string, accepted: string): (SiteFile & { encoding: string }) | undefined {
  const encodings = accepted.split(',').map((item) => item.replace(/;\s*q=(1|0?\.0*[1-9]).*/, '').trim());
  for (const [encoding, ending] of Object.entries(COPY_ENDINGS)) {
    const status = encodings.includes(encoding) && existsSync(file + ending) && lstatSync(file + ending);
    if (status && status.isFile()) return { file: file + ending, status, encoding };
  }
  return undefined;
}

function pathOf(url: string): string | undefined {
  try {
    return decodeURIComponent(url.replace(/\?.*/s, ''));
  } catch {
    return undefined;
  }
}
