/**
 * Makes up for a host that sends no headers and compresses nothing, and answers from the browser's copy when it can. It
 * knows no version: the page completes the copy (`app/delivery/offline.ts`).
 */
import { mendedPath } from '../../engine/share/link-mark.ts';
import { compressedType, COPY_ENDINGS } from './compressed-copies.ts';
import { SITE_HEADERS } from './headers.ts';
import { ASSET_FOLDER, PAGE_PATH, SiteCache } from './site-cache.ts';

/** What we use of a service worker's scope, whose full types clash with the page's. */
declare const self: {
  readonly registration: { readonly scope: string };
  readonly clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: 'install' | 'activate' | 'fetch', listener: (event: WorkerEvent) => void): void;
};

interface WorkerEvent {
  readonly request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

/** How long a network that neither answers nor fails may keep someone from the copy. */
const PAGE_PATIENCE_MS = 4000;

const siteUrl = self.registration.scope;

self.addEventListener('install', (event) => event.waitUntil(self.skipWaiting()));
self.addEventListener('activate', (event) => event.waitUntil(self.clients.claim()));
self.addEventListener('fetch', (event) => {
  const { request } = event;
  if (request.method !== 'GET' || !request.url.startsWith(siteUrl)) return;
  const path = request.url.slice(siteUrl.length).replace(/[?#].*/s, '');
  const mended = mendedPath(path);
  // The compiler's worker keeps the toolchain itself. Other paths may belong to the host's other pages.
  if (path === '' || path === PAGE_PATH) event.respondWith(page(request).then(withHeaders));
  else if (path.startsWith(ASSET_FOLDER)) event.respondWith(asset(path, request).then(withHeaders));
  else if (mended !== undefined) event.respondWith(Promise.resolve(Response.redirect(siteUrl + mended)));
});

/** The server's page comes first, so that a link made by the newest version opens in it. */
async function page(request: Request): Promise<Response> {
  const fresh = fetch(request, { cache: 'no-cache' });
  const timeOut = new Promise<undefined>((resolve) => setTimeout(resolve, PAGE_PATIENCE_MS));
  const answer = await Promise.race([fresh.catch(() => undefined), timeOut]);
  if (answer && answer.status < 500) return answer;
  return (await (await SiteCache.open(siteUrl)).get(PAGE_PATH)) ?? fresh;
}

async function asset(path: string, request: Request): Promise<Response> {
  const copy = await SiteCache.open(siteUrl);
  const known = await copy.get(path);
  if (known) return known;
  const response = (await fetchedBefore(path)) ?? (await unpacked(path)) ?? (await fetch(request));
  if (response.ok) await copy.keep(path, response.clone());
  return response;
}

/** What the page loaded before this worker was installed. */
async function fetchedBefore(path: string): Promise<Response | undefined> {
  const response = await fetch(siteUrl + path, { cache: 'only-if-cached', mode: 'same-origin' }).catch(() => undefined);
  return response?.ok ? response : undefined;
}

/** Undefined where the host has no such copy, or has unpacked it. Not every browser can unpack Brotli. */
async function unpacked(path: string): Promise<Response | undefined> {
  const type = compressedType(path);
  if (type === undefined) return undefined;
  try {
    const { ok, body } = await fetch(siteUrl + path + COPY_ENDINGS.gzip, { cache: 'no-store' });
    if (!ok || !body) return undefined;
    const bytes = await new Response(body.pipeThrough(new DecompressionStream('gzip'))).arrayBuffer();
    return new Response(bytes, { headers: { 'Content-Type': type } });
  } catch {
    return undefined;
  }
}

function withHeaders(response: Response): Response {
  // A redirection, which cannot be read or copied.
  if (response.status === 0) return response;
  const headers = new Headers(response.headers);
  for (const [name, value] of Object.entries(SITE_HEADERS)) headers.set(name, value);
  return new Response(response.body, { status: response.status, statusText: response.statusText, headers });
}
