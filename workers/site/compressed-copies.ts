/**
 * Beside each script, style and module, the site has a copy in Brotli and one in gzip. `syclpad serve` sends them, and
 * on a host that does not compress the service worker unpacks them.
 */
import { ASSET_FOLDER } from './site-cache.ts';

export const COPY_ENDINGS = { br: '.br', gzip: '.gz' } as const;

/** The toolchain, pictures and the other fonts are compressed already. */
export const COMPRESSIBLE_TYPES: Partial<Record<string, string>> = {
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.wasm': 'application/wasm',
  '.ttf': 'font/ttf',
};

/** The media type of a file of the site, if it has compressed copies. */
export function compressedType(path: string): string | undefined {
  return path.startsWith(ASSET_FOLDER) ? COMPRESSIBLE_TYPES[path.slice(path.lastIndexOf('.'))] : undefined;
}
