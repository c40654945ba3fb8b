import { wasi } from '@bjorn3/browser_wasi_shim';
import { RUN_LIMITS } from '../../runtime/limits.ts';
import { Folder, RegularFile, type FileNode } from './nodes.ts';
import { SystemError } from './system-error.ts';

/** A standard stream. To the program it is a pipe, which cannot seek and is no terminal. */
export interface Stream {
  /** May block. Nothing means the end of input. */
  readonly read?: (limit: number) => Uint8Array;
  readonly write?: (bytes: Uint8Array) => void;
}

export interface Descriptor<Target = FileNode | Stream> {
  readonly target: Target;
  /** Only the rights to read and to write are enforced: libc asks for all the others alike. */
  rights: number;
  inheritedRights: number;
  flags: number;
  position: number;
}

export const ALL_RIGHTS = 2 * wasi.RIGHTS_POLL_FD_READWRITE - 1;

export function isNode(target: FileNode | Stream): target is FileNode {
  return target instanceof RegularFile || target instanceof Folder;
}

export class Descriptors {
  private readonly table: (Descriptor | undefined)[] = [];

  /** Gives the lowest free number. `describe` is not called if there is none. */
  add(describe: () => Omit<Descriptor, 'position'>): number {
    const free = this.table.indexOf(undefined);
    const number = free < 0 ? this.table.length : free;
    if (number >= RUN_LIMITS.openFiles) throw new SystemError(wasi.ERRNO_MFILE);
    this.table[number] = { ...describe(), position: 0 };
    return number;
  }

  get(number: number, right = 0): Descriptor {
    const descriptor = this.table[number];
    if (!descriptor || (descriptor.rights & right) !== right) throw new SystemError(wasi.ERRNO_BADF);
    return descriptor;
  }

  file(number: number, right = 0): Descriptor<RegularFile> {
    const descriptor = this.get(number, right);
    if (descriptor.target instanceof RegularFile) return descriptor as Descriptor<RegularFile>;
    throw new SystemError(descriptor.target instanceof Folder ? wasi.ERRNO_ISDIR : wasi.ERRNO_SPIPE);
  }

  folder(number: number): Folder {
    const { target } = this.get(number);
    if (!(target instanceof Folder)) throw new SystemError(wasi.ERRNO_NOTDIR);
    return target;
  }

  close(number: number): void {
    const { target } = this.get(number);
    if (target instanceof RegularFile) target.close();
    this.table[number] = undefined;
  }

  renumber(from: number, to: number): void {
    const moved = this.get(from);
    if (from === to) return;
    this.close(to);
    this.table[to] = moved;
    this.table[from] = undefined;
  }
}
