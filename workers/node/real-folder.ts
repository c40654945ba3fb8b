import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import type { FileSource, FolderSource } from '../../engine/process/wasi/files.ts';

/** Its files and folders. What cannot be examined is left out, as are devices, pipes and sockets. */
export function realFolder(path: string): FolderSource {
  return {
    name: basename(resolve(path)),
    *list(): Generator<[string, FolderSource | FileSource]> {
      for (const name of unlessRefused(() => readdirSync(path)) ?? []) {
        const child = join(path, name);
        const status = unlessRefused(() => statSync(child));
        if (status?.isDirectory()) yield [name, realFolder(child)];
        else if (status?.isFile()) yield [name, { size: status.size, read: () => readBytes(child) }];
      }
    },
  };
}

function readBytes(path: string): Uint8Array | undefined {
  return unlessRefused(() => new Uint8Array(readFileSync(path)));
}

function unlessRefused<T>(access: () => T): T | undefined {
  try {
    return access();
  } catch (error) {
    if (error instanceof Error && 'code' in error) return undefined;
    throw error;
  }
}
