/** What lets the built site run from any host and offline: its policy, its list of files, its service worker and its 404 page. */
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { build } from 'esbuild';
import type { Plugin } from 'vite';
import { present } from '../engine/expect.ts';
import { type Manifest, MANIFEST_NAME, packsOf } from '../engine/toolchain/download.ts';
import { CONTENT_SECURITY_POLICY } from '../workers/site/headers.ts';
import {
  ASSET_FOLDER,
  FILE_LIST_ID,
  PAGE_PATH,
  SERVICE_WORKER_PATH,
  TOOLCHAIN_FOLDER,
} from '../workers/site/site-cache.ts';

export function delivery(): Plugin {
  const manifest = readFileSync(`public/${TOOLCHAIN_FOLDER}${MANIFEST_NAME}`, 'utf8');
  const packs = packsOf(JSON.parse(manifest) as Manifest).map(({ name }) => TOOLCHAIN_FOLDER + name);
  return {
    name: 'delivery',
    config: () => ({ define: { TOOLCHAIN_MANIFEST: JSON.stringify(manifest) } }),
    generateBundle: {
      order: 'post',
      async handler(_options, bundle) {
        const files = [...Object.keys(bundle).filter((path) => path.startsWith(ASSET_FOLDER)), ...packs];
        const policy = `<meta http-equiv="Content-Security-Policy" content="${CONTENT_SECURITY_POLICY}" />`;
        const list = `<script type="application/json" id="${FILE_LIST_ID}">${JSON.stringify(files)}</script>`;
        for (const [path, page] of Object.entries(bundle)) {
          if (page.type !== 'asset' || !path.endsWith('.html')) continue;
          page.source = String(page.source).replace('<title>', `${policy}\n    <title>`);
          if (path === PAGE_PATH) page.source = page.source.replace('</body>', `  ${list}\n  </body>`);
        }
        this.emitFile({ type: 'asset', fileName: SERVICE_WORKER_PATH, source: await classicScript('service-worker') });
        this.emitFile({ type: 'asset', fileName: '404.html', source: await notFoundPage() });
      },
    },
  };
}

/** It is shown at any path, so it can name no other file. */
async function notFoundPage(): Promise<string> {
  const script = await classicScript('not-found');
  const hash = createHash('sha256').update(script).digest('base64');
  return `<!doctype html>
<html lang="en">
  <meta charset="utf-8" />
  <meta name="viewport" content="width=device-width, initial-scale=1" />
  <meta name="color-scheme" content="light dark" />
  <meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'sha256-${hash}'" />
  <title>Not found</title>
  <script>${script}</script>
  <main><h1>There is no such page</h1></main>
</html>
`;
}

/** Apart from the site's own, whose names change with their content. */
async function classicScript(name: string): Promise<string> {
  const { outputFiles } = await build({ entryPoints: [`workers/site/${name}.ts`], bundle: true, write: false });
  return present(outputFiles[0]).text;
}
