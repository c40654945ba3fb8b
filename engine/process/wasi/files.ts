/** The program's file system: the shim's in-memory one, with files that grow cheaply and know whether they changed. */
import { Directory, File, OpenFile, PreopenDirectory, wasi, type Inode } from '@bjorn3/browser_wasi_shim';
import type { Diagnostic } from '../../diagnostic.ts';

/** wasm/libhost/startup.cpp makes this the working directory. */
const WORKING_DIRECTORY = 'project';
const MAXIMUM_FILE_BYTES = 1 << 30;

/** A real folder. Nothing is read from it until the program asks, and nothing is ever written to it. */
export interface FolderSource {
  readonly name: string;
  list(): Iterable<readonly [string, FolderSource | FileSource]>;
}

export interface FileSource {
  readonly size: number;
  /** Undefined if it cannot be read. */
  read(): Uint8Array | undefined;
}

class RegularFile extends File {
  /** Where it lay at the start, until it is changed. */
  originalPath?: string;
  private storage: Uint8Array = new Uint8Array();

  constructor(private source?: FileSource) {
    super([]);
  }

  override get size(): bigint {
    return BigInt(this.source?.size ?? this.data.length);
  }

  override path_open(oflags: number, _rights: bigint, fdFlags: number): { ret: number; fd_obj: OpenFile } {
    const opened = new OpenRegularFile(this, (fdFlags & wasi.FDFLAGS_APPEND) !== 0);
    if (oflags & wasi.OFLAGS_TRUNC) this.source = undefined;
    if (!this.load()) return { ret: wasi.ERRNO_ACCES, fd_obj: opened };
    return { ret: oflags & wasi.OFLAGS_TRUNC ? this.resize(0) : wasi.ERRNO_SUCCESS, fd_obj: opened };
  }

  load(): boolean {
    const bytes = this.source ? this.source.read() : this.data;
    if (!bytes) return false;
    if (this.source) this.data = this.storage = bytes;
    this.source = undefined;
    return true;
  }

  resize(size: number): number {
    if (size > MAXIMUM_FILE_BYTES) return wasi.ERRNO_FBIG;
    if (size > this.storage.length) {
      this.storage = new Uint8Array(Math.min(Math.max(size, 2 * this.storage.length), MAXIMUM_FILE_BYTES));
      this.storage.set(this.data);
    }
    this.data.fill(0, size);
    this.data = this.storage.subarray(0, size);
    this.originalPath = undefined;
    return wasi.ERRNO_SUCCESS;
  }
}

class OpenRegularFile extends OpenFile {
  constructor(
    override readonly file: RegularFile,
    private readonly appends: boolean,
  ) {
    super(file);
  }

  override fd_allocate(offset: bigint, length: bigint): number {
    return this.file.resize(Math.max(this.file.data.length, Number(offset + length)));
  }

  override fd_filestat_set_size(size: bigint): number {
    return this.file.resize(Number(size));
  }

  override fd_pwrite(data: Uint8Array, offset: bigint): { ret: number; nwritten: number } {
    const ret = this.fd_allocate(offset, BigInt(data.length));
    if (ret !== wasi.ERRNO_SUCCESS) return { ret, nwritten: 0 };
    this.file.data.set(data, Number(offset));
    return { ret, nwritten: data.length };
  }

  override fd_write(data: Uint8Array): { ret: number; nwritten: number } {
    if (this.appends) this.file_pos = this.file.size;
    const result = this.fd_pwrite(data, this.file_pos);
    this.file_pos += BigInt(result.nwritten);
    return result;
  }
}

class Folder extends Directory {
  /** False while it still stands for a real folder that nobody has looked into. */
  isListed: boolean;

  constructor(source?: FolderSource, path = '') {
    super([]);
    this.isListed = !source;
    const entries = this.contents;
    const list = (): Map<string, Inode> => {
      for (const [name, entry] of this.isListed ? [] : (source?.list() ?? [])) {
        entries.set(name, 'list' in entry ? new Folder(entry, `${path}${name}/`) : existingFile(path + name, entry));
      }
      this.isListed = true;
      return entries;
    };
    // The shim reads this field directly.
    Object.defineProperty(this, 'contents', { get: list });
  }

  override create_entry_for_path(path: string, isDirectory: boolean): { ret: number; entry: Inode | null } {
    const { ret } = super.create_entry_for_path(path, isDirectory);
    if (ret !== wasi.ERRNO_SUCCESS) return { ret, entry: null };
    const entry = isDirectory ? new Folder() : new RegularFile();
    const opened = new RootDirectory(this);
    const name = path.replace(/\/+$/, '');
    opened.path_unlink(name);
    return { ret: opened.path_link(name, entry, true), entry };
  }

  add(path: string, file: RegularFile): void {
    const slash = path.indexOf('/');
    if (slash < 0) {
      this.contents.set(path, file);
      return;
    }
    const existing = this.contents.get(path.slice(0, slash));
    const child = existing instanceof Folder ? existing : new Folder();
    this.contents.set(path.slice(0, slash), child);
    child.add(path.slice(slash + 1), file);
  }

  *changedFiles(prefix = ''): Generator<[string, Uint8Array]> {
    for (const [name, entry] of this.isListed ? this.contents : []) {
      const path = prefix + name;
      if (entry instanceof Folder) yield* entry.changedFiles(`${path}/`);
      else if (entry instanceof RegularFile && entry.originalPath !== path && entry.load()) {
        yield [path, new Uint8Array(entry.data)];
      }
    }
  }
}

function existingFile(path: string, source: FileSource): RegularFile {
  const file = new RegularFile(source);
  file.originalPath = path;
  return file;
}

class RootDirectory extends PreopenDirectory {
  constructor(folder: Folder) {
    super('/', new Map());
    this.dir = folder;
  }

  /** The shim's succeeds when the name is taken. */
  override path_create_directory(path: string): number {
    return this.path_open(0, path, wasi.OFLAGS_CREAT | wasi.OFLAGS_DIRECTORY | wasi.OFLAGS_EXCL, 0n, 0n, 0).ret;
  }
}

/** Holds only the folders that it starts with, and explains why a path that leads elsewhere cannot be opened. */
class GuardedRoot extends RootDirectory {
  private readonly reported = new Set<string>();

  constructor(
    folder: Folder,
    private readonly report: (diagnostic: Diagnostic) => void,
  ) {
    super(folder);
  }

  override path_open(...request: Parameters<RootDirectory['path_open']>): ReturnType<RootDirectory['path_open']> {
    const [, path] = request;
    const top = topFolderOf(path);
    if (top === undefined || this.dir.contents.has(top)) return super.path_open(...request);
    if (!this.reported.has(path)) this.report(outsideWarning(path));
    this.reported.add(path);
    return { ret: wasi.ERRNO_NOENT, fd_obj: null };
  }
}

/** `..` for a path that climbs above the root, and undefined for the root itself. */
function topFolderOf(path: string): string | undefined {
  const parts: string[] = [];
  for (const part of path.split('/')) {
    if (part === '..' && parts.pop() === undefined) return part;
    if (!['', '.', '..'].includes(part)) parts.push(part);
  }
  return parts[0];
}

function outsideWarning(path: string): Diagnostic {
  const prefix = `${WORKING_DIRECTORY}/`;
  const asWritten = path.startsWith(prefix) ? path.slice(prefix.length) : `/${path}`;
  const advice =
    'put the file in the working directory, or run from a folder that holds it, and use its path from there';
  return {
    severity: 'warning',
    kind: 'file-outside-directory',
    message: `the program cannot open '${asWritten}', which is outside its working directory`,
    locations: [],
    notes: [{ message: advice }],
  };
}

export interface FileSystem {
  /** Holds the working directory and an empty `tmp`. */
  readonly root: PreopenDirectory;
  /** By path from the working directory. */
  writtenFiles(): Map<string, Uint8Array>;
}

export function createFileSystem(
  files: Iterable<readonly [string, Uint8Array]>,
  source: FolderSource | undefined,
  report: (diagnostic: Diagnostic) => void,
): FileSystem {
  const working = new Folder(source);
  for (const [name, bytes] of files) {
    const path = name.replace(/^(\.?\/)+/, '');
    working.add(path, existingFile(path, { size: bytes.length, read: () => bytes.slice() }));
  }
  const root = new Folder();
  // By this name too, so that `../Images/a.png` can be opened from Images.
  if (source) root.contents.set(source.name, working);
  root.contents.set(WORKING_DIRECTORY, working).set('tmp', new Folder());
  return { root: new GuardedRoot(root, report), writtenFiles: () => new Map(working.changedFiles()) };
}
