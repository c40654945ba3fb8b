/**
 * Writes the site's `notices.txt`: NOTICE.md, then the licence of each npm package in a bundle. Vite's own
 * `build.license` sees neither the workers' bundles nor the fonts.
 */
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import * as v from 'valibot';
import type { Plugin, Rolldown } from 'vite';

const FILE_NAME = 'notices.txt';
const LICENCE_FILE = /^(licen[cs]e|notice|third-?party-?notices)/i;
const PackageSchema = v.object({ name: v.string(), version: v.string(), license: v.optional(v.string()) });

/** `collector` is for the workers' builds, which end before the page's own. */
export function notices(): { collector: Plugin; emitter: Plugin } {
  const packages = new Set<string>();
  const collect = (bundle: Rolldown.OutputBundle): void => {
    for (const output of Object.values(bundle)) {
      for (const source of output.type === 'chunk' ? output.moduleIds : output.originalFileNames) {
        const [folder] = /^[^\0]*node_modules\/(@[^/]+\/)?[^/]+/.exec(source) ?? [];
        if (folder !== undefined) packages.add(resolve(folder));
      }
    }
  };
  // The mark tells a browser that the text is UTF-8, whatever the host says.
  const text = (): string =>
    `\uFEFF${[readFileSync('NOTICE.md', 'utf8'), ...[...packages].sort().map(noticeOf)].join('\n\n')}`;
  return {
    collector: { name: 'collect-notices', generateBundle: (_options, bundle) => collect(bundle) },
    emitter: {
      name: 'emit-notices',
      generateBundle(_options, bundle) {
        collect(bundle);
        this.emitFile({ type: 'asset', fileName: FILE_NAME, source: text() });
      },
      configureServer(server) {
        server.middlewares.use(`/${FILE_NAME}`, (_request, response) => response.end(text()));
      },
    },
  };
}

function noticeOf(folder: string): string {
  const read = (file: string): string => readFileSync(join(folder, file), 'utf8').trim();
  const { name, version, license } = v.parse(PackageSchema, JSON.parse(read('package.json')));
  const texts = readdirSync(folder).filter((file) => LICENCE_FILE.test(file));
  if (texts.length === 0 && license === undefined) throw new Error(`${name} is bundled, but states no licence`);
  return [`## ${name} ${version}${license ? ` (${license})` : ''}`, ...texts.map(read)].join('\n\n');
}
