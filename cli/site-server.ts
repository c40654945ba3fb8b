import { createReadStream, realpathSync } from 'node:fs';
import { createServer, type IncomingMessage, type Server, type ServerResponse, STATUS_CODES } from 'node:http';
import { extname, join } from 'node:path';
import { pipeline } from 'node:stream';
import { isInside, statusOf, withoutLinks } from './disk.ts';

export const HEADERS = {
  // These two isolate the page, which gives it shared memory and so threads.
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
  'X-Content-Type-Options': 'nosniff',
  'Cache-Control': 'no-cache',
};

const MEDIA_TYPES: Partial<Record<string, string>> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.txt': 'text/plain; charset=utf-8',
  '.md': 'text/plain; charset=utf-8',
  '.json': 'application/json',
  '.map': 'application/json',
  '.webmanifest': 'application/manifest+json',
  '.wasm': 'application/wasm',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.ico': 'image/x-icon',
  '.ttf': 'font/ttf',
  '.woff': 'font/woff',
  '.woff2': 'font/woff2',
};

/** Serves the files of one folder, and nothing else. */
export function createSiteServer(folder: string): Server {
  const root = realpathSync(folder);
  return createServer((request, response) => {
    for (const [name, value] of Object.entries(HEADERS)) response.setHeader(name, value);
    respond(root, request, response);
  });
}

function respond(root: string, { method, url = '/', headers }: IncomingMessage, response: ServerResponse): void {
  if (method !== 'GET' && method !== 'HEAD') return refuse(response.setHeader('Allow', 'GET, HEAD'), 405);
  const path = pathOf(url);
  if (path === undefined) return refuse(response, 400);
  const file = withoutLinks(join(root, path.endsWith('/') ? `${path}index.html` : path));
  const status = isInside(root, file) ? statusOf(file) : undefined;
  if (!status?.isFile()) return refuse(response, 404);

  const tag = `"${status.size}-${status.mtimeMs}"`;
  response.setHeader('ETag', tag);
  if (headers['if-none-match'] === tag) return void response.writeHead(304).end();
  response.setHeader('Content-Type', MEDIA_TYPES[extname(file)] ?? 'application/octet-stream');
  response.setHeader('Content-Length', status.size);
  if (method === 'HEAD') response.end();
  // A failure on either side closes the connection, which is all that can be done by then.
  else pipeline(createReadStream(file), response, () => undefined);
}

function pathOf(url: string): string | undefined {
  try {
    return decodeURIComponent(url.replace(/\?.*/s, ''));
  } catch {
    return undefined;
  }
}

function refuse(response: ServerResponse, code: number): void {
  response.writeHead(code, { 'Content-Type': 'text/plain' }).end(STATUS_CODES[code]);
}
