import {
  closeSync,
  constants,
  existsSync,
  mkdirSync,
  openSync,
  readFileSync,
  realpathSync,
  type Stats,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { errorAt } from '../engine/diagnostic.ts';
import { messageOf } from '../engine/expect.ts';
import type { SourceFiles } from '../engine/toolchain/files.ts';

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
  return explaining(`cannot read '${path}'`, () => new Uint8Array(readFileSync(path)));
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
    // A link to nothing was not resolved above, so it must not be followed now.
    const file = openSync(target, constants.O_WRONLY | constants.O_CREAT | constants.O_TRUNC | constants.O_NOFOLLOW);
    try {
      writeFileSync(file, contents);
    } finally {
      closeSync(file);
    }
  });
}

/** Both paths are absolute, and free of links. */
export function isInside(folder: string, path: string): boolean {
  return path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

/** Resolves the links in as much of the path as exists. */
export function withoutLinks(path: string): string {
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
