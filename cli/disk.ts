import {
  closeSync,
  constants,
  existsSync,
  mkdirSync,
  openSync,
  fstatSync,
  readSync,
  realpathSync,
  type Stats,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { errorAt } from '../engine/diagnostic.ts';
import { messageOf } from '../engine/expect.ts';
import { concatBytes } from '../engine/formats/bytes.ts';
import { mebibytes, MIB } from '../engine/sizes.ts';
import type { SourceFiles } from '../engine/toolchain/files.ts';
import { BUILD_LIMITS } from '../engine/toolchain/limits.ts';
import { isInside } from '../workers/node/real-folder.ts';

/** The user's files, read when the compiler asks for them. */
export function diskFiles(): SourceFiles {
  return {
    workingDirectory: process.cwd(),
    read: (path) => (statusOf(path)?.isFile() ? readInput(path) : undefined),
    isDirectory: (path) => statusOf(path)?.isDirectory() ?? false,
  };
}

/** Undefined for any path that leads nowhere, whatever the reason. */
export function statusOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

export function readInput(path: string): Uint8Array {
  const bytes = explaining(`cannot read '${path}'`, () => {
    const file = openSync(path, 'r');
    try {
      return readUpTo(file, BUILD_LIMITS.fileBytes);
    } finally {
      closeSync(file);
    }
  });
  if (bytes) return bytes;
  throw errorAt('limit', `cannot read '${path}': it has more than ${mebibytes(BUILD_LIMITS.fileBytes)}`);
}

/** Undefined if there is more. A pipe or a device states no size, and may never end. */
function readUpTo(file: number, limit: number): Uint8Array | undefined {
  const { size } = fstatSync(file);
  const parts: Uint8Array[] = [];
  const buffer = new Uint8Array(MIB / 4);
  for (let total = 0; Math.max(size, total) <= limit;) {
    const count = readSync(file, buffer);
    if (count === 0) return concatBytes(parts);
    parts.push(buffer.slice(0, count));
    total += count;
  }
  return undefined;
}

/** Makes the file's folder if need be. `-` is standard output. */
export function writeOutput(path: string, contents: Uint8Array | string): void {
  if (path === '-') process.stdout.write(contents);
  else {
    explaining(`cannot write '${path}'`, () => {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, contents);
    });
  }
}

/** Gives its absolute path. */
export function makeFolder(path: string): string {
  explaining(`cannot make the folder '${path}'`, () => mkdirSync(path, { recursive: true }));
  return resolve(path);
}

/** Saves a file that a program wrote, unless a link would lead it out of the folder. */
export function writeInside(folder: string, path: string, contents: Uint8Array): void {
  explaining(`cannot save the program's file '${path}'`, () => {
    const target = withoutLinks(resolve(folder, path));
    if (!isInside(realpathSync(folder), target)) throw new Error('it lies outside the current folder');
    mkdirSync(dirname(target), { recursive: true });
    const { O_WRONLY, O_CREAT, O_TRUNC, O_NOFOLLOW, O_NONBLOCK } = constants;
    // A link to nothing was not resolved above, so it must not be followed now. A pipe must not be waited for.
    const file = openSync(target, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_NONBLOCK);
    try {
      writeFileSync(file, contents);
    } finally {
      closeSync(file);
    }
  });
}

/** Resolves the links in as much of the path as exists. */
function withoutLinks(path: string): string {
  return existsSync(path) ? realpathSync(path) : join(withoutLinks(dirname(path)), basename(path));
}

function explaining<T>(failure: string, access: () => T): T {
  try {
    return access();
  } catch (error) {
    // Node's form is "ENOENT: no such file or directory, open 'a.cpp'".
    throw errorAt('file', `${failure}: ${messageOf(error).replace(/^E[A-Z]+: ([^,]*),.*/s, '$1')}`);
  }
}
