import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { createSiteServer } from './site-server.ts';

const folder = mkdtempSync(join(tmpdir(), 'syclpad-site-'));
mkdirSync(join(folder, 'site/assets'), { recursive: true });
for (const name of [
  'site/index.html',
  'site/assets/a b.js',
  'site/a.wasm',
  'site/a.wasm.br',
  'site/a.wasm.gz',
  'site-notes.txt',
]) {
  writeFileSync(join(folder, name), name);
}
symlinkSync('../site-notes.txt', join(folder, 'site/link.txt'));
const server = createSiteServer(join(folder, 'site')).listen(0, '127.0.0.1');
await once(server, 'listening');

afterAll(() => {
  server.close().closeAllConnections();
  rmSync(folder, { recursive: true });
});

/** Not `fetch`, which would tidy the path before sending it. */
async function request(path: string, options = {}) {
  const [response] = await once(get({ host: '127.0.0.1', port: server.address().port, path, ...options }), 'response');
  return { status: response.statusCode, headers: response.headers, body: (await response.toArray()).join('') };
}

it.each([
  ['/?x=1', 'site/index.html', 'text/html; charset=utf-8'],
  ['/assets/a%20b.js', 'site/assets/a b.js', 'text/javascript; charset=utf-8'],
  ['/a.wasm', 'site/a.wasm', 'application/wasm'],
])('serves %s, isolated', async (path, body, type) => {
  expect(await request(path)).toMatchObject({
    status: 200,
    body,
    headers: {
      'content-type': type,
      'cross-origin-opener-policy': 'same-origin',
      'cross-origin-embedder-policy': 'require-corp',
    },
  });
});

it.each([
  ['/missing.js', 404],
  ['/assets', 404],
  ['/../site-notes.txt', 404],
  ['/..%2fsite-notes.txt', 404],
  ['/link.txt', 404],
  ['/%00', 404],
  ['/%zz', 400],
])('refuses %s', async (path, status) => {
  expect((await request(path)).status).toBe(status);
});

it.each([
  ['gzip, deflate, br', 'br', 'site/a.wasm.br'],
  ['br;q=0, gzip;q=0.5', 'gzip', 'site/a.wasm.gz'],
  ['zstd', undefined, 'site/a.wasm'],
])('sends the copy that suits "%s"', async (accepted, encoding, expected) => {
  const { headers, body } = await request('/a.wasm', { headers: { 'Accept-Encoding': accepted } });
  expect([headers['content-encoding'], headers['content-type'], body]).toEqual([
    encoding,
    'application/wasm',
    expected,
  ]);
});

it('outlives a very long path', async () => {
  expect((await request('/a'.repeat(8000))).status).toBe(404);
});

it('sends a link whose # was encoded on to the page', async () => {
  const link = `v1.${'A'.repeat(10_000)}`;
  expect(await request(`/%23${link}`)).toMatchObject({ status: 302, headers: { location: `/#${link}` } });
  expect((await request(`/%23${link}${'A'.repeat(100_000)}`, { maxHeaderSize: 1 << 20 })).status).toBe(302);
});

it('only reads, and does not send a file twice', async () => {
  expect((await request('/', { method: 'POST' })).status).toBe(405);
  const { etag } = (await request('/')).headers;
  expect(await request('/', { headers: { 'If-None-Match': etag } })).toMatchObject({ status: 304, body: '' });
});
