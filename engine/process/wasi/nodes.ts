/** The files and folders of a program, in memory. */
import { wasi } from '@bjorn3/browser_wasi_shim';
import { fatalAt } from '../../runtime/fatal.ts';
import { RUN_LIMITS } from '../../runtime/limits.ts';
import { mebibytes } from '../../sizes.ts';
import { SystemError } from './system-error.ts';
import { realTime } from './time-calls.ts';

/** A real folder. Nothing is read from it until the program asks, and nothing is ever written to it. */
export interface FolderSource {
  readonly name: string;
  /** `outside` is a symbolic link that leads out of the working directory. */
  list(): Iterable<readonly [string, FolderSource | FileSource | 'outside']>;
}

export interface FileSource {
  readonly size: number;
  /** In nanoseconds since 1970. */
  readonly modified?: bigint;
  /** A copy, or undefined if it cannot be read. */
  read(): Uint8Array | undefined;
}

/** What the nodes of one file system share. A write that only failed would leave an endless loop running. */
export class Volume {
  isOverfull = false;
  private lastSerial = 0n;
  private bytes = 0;
  private names = 0;

  newSerial(): bigint {
    return ++this.lastSerial;
  }

  addBytes(count: number): void {
    this.bytes += count;
    if (this.bytes > RUN_LIMITS.fileBytes) this.overflow(`${mebibytes(RUN_LIMITS.fileBytes)} to files`);
  }

  addNames(count: number): void {
    this.names += count;
    if (this.names > RUN_LIMITS.files) this.overflow(`${RUN_LIMITS.files.toLocaleString('en')} files and folders`);
  }

  private overflow(amount: string): never {
    this.isOverfull = true;
    throw fatalAt('limit', `the program was stopped for writing more than ${amount}, and none of them is kept`);
  }
}

export type FileNode = RegularFile | Folder;

abstract class Inode {
  readonly serial: bigint;
  /** 0 once it has been removed. */
  links = 0;
  modified = realTime();
  accessed = this.modified;

  constructor(protected readonly volume: Volume) {
    this.serial = volume.newSerial();
  }
}

export class RegularFile extends Inode {
  readonly type = wasi.FILETYPE_REGULAR_FILE;
  /** Where it lay at the start, until it is changed. */
  originalPath?: string;
  private storage: Uint8Array = new Uint8Array();
  private data = this.storage;
  /** Until the file is changed. Its bytes are then held only while it is open. */
  private source?: FileSource;
  private openings = 0;

  static existing(volume: Volume, path: string, source: FileSource): RegularFile {
    const file = new RegularFile(volume);
    file.originalPath = path;
    file.source = source;
    file.accessed = file.modified = source.modified ?? file.modified;
    return file;
  }

  get size(): number {
    return this.source?.size ?? this.data.length;
  }

  /** Undefined if they cannot be read. */
  contents(): Uint8Array | undefined {
    return this.source ? this.source.read() : this.data.slice();
  }

  open(truncates: boolean): void {
    if (this.source && this.openings === 0 && !truncates) {
      const bytes = this.source.read();
      if (!bytes) throw new SystemError(wasi.ERRNO_ACCES);
      this.data = this.storage = bytes;
    }
    this.openings++;
    if (truncates) this.resize(0);
  }

  close(): void {
    this.openings--;
    this.freeIfUnused();
  }

  freeIfUnused(): void {
    if (this.openings > 0 || (this.links > 0 && !this.source)) return;
    if (!this.source) this.volume.addBytes(-this.data.length);
    this.data = this.storage = new Uint8Array();
  }

  read(offset: number, size: number): Uint8Array {
    return this.data.subarray(offset, offset + size);
  }

  write(offset: number, bytes: Uint8Array): void {
    this.resize(Math.max(this.data.length, offset + bytes.length));
    this.data.set(bytes, offset);
  }

  resize(size: number): void {
    this.volume.addBytes(this.source ? size : size - this.data.length);
    if (size > this.storage.length) {
      this.storage = new Uint8Array(Math.min(Math.max(size, 2 * this.storage.length), RUN_LIMITS.fileBytes));
      this.storage.set(this.data);
    } else if (size < this.data.length) this.storage = this.data.slice(0, size);
    this.data = this.storage.subarray(0, size);
    this.source = this.originalPath = undefined;
    this.modified = realTime();
  }
}

export interface FolderEntry {
  readonly node: FileNode;
  /** Rises through the folder and never changes, so that a listing can go on after entries are removed. */
  readonly place: bigint;
  readonly isNew: boolean;
}

export class Folder extends Inode {
  readonly type = wasi.FILETYPE_DIRECTORY;
  readonly size = 0;
  parent?: Folder;
  readonly linksToOutside = new Set<string>();
  private readonly listed = new Map<string, FolderEntry>();

  constructor(
    volume: Volume,
    private source?: FolderSource,
    private readonly sourcePath = '',
  ) {
    super(volume);
  }

  /** Whether it still stands for the real folder of this path, and nobody has looked into it. */
  isUntouchedAt(path: string): boolean {
    return this.source !== undefined && path === this.sourcePath;
  }

  get entries(): ReadonlyMap<string, FolderEntry> {
    const { source, volume } = this;
    this.source = undefined;
    for (const [name, entry] of source?.list() ?? []) {
      const path = this.sourcePath + name;
      if (entry === 'outside') this.linksToOutside.add(name);
      else if ('list' in entry) this.add(name, new Folder(volume, entry, `${path}/`), false);
      else this.add(name, RegularFile.existing(volume, path, entry), false);
    }
    return this.listed;
  }

  /** In place of whatever has the name. */
  add(name: string, node: FileNode, isNew = true): void {
    this.remove(name);
    if (isNew) this.volume.addNames(1);
    this.listed.set(name, { node, place: this.volume.newSerial(), isNew });
    node.links++;
    if (node instanceof Folder) node.parent = this;
  }

  remove(name: string): void {
    const entry = this.entries.get(name);
    if (!entry) return;
    this.listed.delete(name);
    if (entry.isNew) this.volume.addNames(-1);
    entry.node.links--;
    if (entry.node instanceof RegularFile) entry.node.freeIfUnused();
  }
}
