/** What lets the built site run from any host and offline: its policy, its list of files and its service worker. */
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
        this.emitFile({ type: 'asset', fileName: SERVICE_WORKER_PATH, source: await serviceWorker() });
      },
    },
  };
}

/** A classic script of its own, since its address must never change. */
async function serviceWorker(): Promise<string> {
  const { outputFiles } = await build({ entryPoints: ['workers/site/service-worker.ts'], bundle: true, write: false });
  return present(outputFiles[0]).text;
}
