import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, join, resolve, sep } from 'node:path';
import type { FileSource, FolderSource } from '../../engine/process/wasi/nodes.ts';

/** Its files and folders. What cannot be examined is left out, as are devices, pipes and sockets. */
export function realFolder(path: string, top = realpathSync.native(path)): FolderSource {
  const describe = (child: string): FolderSource | FileSource | 'outside' | undefined => {
    const target = realpathSync.native(child);
    if (target !== top && !isInside(top, target)) return 'outside';
    const status = statSync(child, { bigint: true });
    if (status.isDirectory()) return realFolder(child, top);
    const read = (): Uint8Array | undefined => unlessRefused(() => new Uint8Array(readFileSync(child)));
    return status.isFile() ? { size: Number(status.size), modified: status.mtimeNs, read } : undefined;
  };
  return {
    name: basename(resolve(path)),
    *list() {
      for (const name of unlessRefused(() => readdirSync(path)) ?? []) {
        const entry = unlessRefused(() => describe(join(path, name)));
        if (entry) yield [name, entry];
      }
    },
  };
}

/** Both paths are absolute, and free of links. */
export function isInside(folder: string, path: string): boolean {
  return path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

function unlessRefused<T>(access: () => T): T | undefined {
  try {
    return access();
  } catch (error) {
    if (error instanceof Error && 'code' in error) return undefined;
    throw error;
  }
}
