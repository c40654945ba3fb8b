/** The file system of one tool run: it looks inputs up only when asked, and collects outputs. */
import { Fd, wasi } from '@bjorn3/browser_wasi_shim';
import { errorAt } from '../diagnostic.ts';
import { mebibytes } from '../sizes.ts';
import { resolvePath, type SourceFiles } from './files.ts';
import { BUILD_LIMITS } from './limits.ts';

const INVALID_SEEK = { ret: wasi.ERRNO_INVAL, offset: 0n };

export class OutputFile extends Fd {
  private buffer = new Uint8Array(1 << 16);
  private size = 0;
  private position = 0;

  get bytes(): Uint8Array {
    return this.buffer.subarray(0, this.size);
  }

  /** LLVM writes unbuffered here, a few bytes a call, so this makes no view for a short write. */
  append(memory: Uint8Array, start: number, length: number): void {
    const end = this.position + length;
    this.reserve(end);
    if (length > 64) this.buffer.set(memory.subarray(start, start + length), this.position);
    else for (let i = 0; i < length; i++) this.buffer[this.position + i] = memory[start + i] ?? 0;
    this.position = end;
    this.size = Math.max(this.size, end);
  }

  override fd_seek(offset: bigint, whence: number): { ret: number; offset: bigint } {
    const target = seekTarget(offset, whence, this.position, this.size);
    if (target < 0) return INVALID_SEEK;
    this.position = target;
    return { ret: wasi.ERRNO_SUCCESS, offset: BigInt(target) };
  }

  override fd_filestat_get(): { ret: number; filestat: wasi.Filestat } {
    return { ret: wasi.ERRNO_SUCCESS, filestat: new wasi.Filestat(0n, wasi.FILETYPE_REGULAR_FILE, BigInt(this.size)) };
  }

  override fd_filestat_set_size(size: bigint): number {
    this.reserve(Number(size));
    this.buffer.fill(0, Number(size), this.size);
    this.size = Number(size);
    return wasi.ERRNO_SUCCESS;
  }

  private reserve(size: number): void {
    if (size <= this.buffer.length) return;
    if (size > BUILD_LIMITS.fileBytes) throw tooMuchOutput();
    const larger = new Uint8Array(Math.min(2 * size, BUILD_LIMITS.fileBytes));
    larger.set(this.buffer);
    this.buffer = larger;
  }
}

function tooMuchOutput(): Error {
  const advice = 'look for a huge array with an initialiser, or for code that expands without end';
  const size = mebibytes(BUILD_LIMITS.fileBytes);
  return errorAt('limit', `the build was stopped, since one step wrote more than ${size}: ${advice}`);
}

class InputFile extends Fd {
  private position = 0;

  constructor(
    private readonly bytes: Uint8Array,
    private readonly status: wasi.Filestat,
  ) {
    super();
  }

  override fd_read(size: number): { ret: number; data: Uint8Array } {
    const result = this.fd_pread(size, BigInt(this.position));
    this.position += result.data.length;
    return result;
  }

  override fd_pread(size: number, offset: bigint): { ret: number; data: Uint8Array } {
    return { ret: wasi.ERRNO_SUCCESS, data: this.bytes.subarray(Number(offset), Number(offset) + size) };
  }

  override fd_seek(offset: bigint, whence: number): { ret: number; offset: bigint } {
    const target = seekTarget(offset, whence, this.position, this.bytes.length);
    if (target < 0) return INVALID_SEEK;
    this.position = target;
    return { ret: wasi.ERRNO_SUCCESS, offset: BigInt(target) };
  }

  override fd_filestat_get(): { ret: number; filestat: wasi.Filestat } {
    return { ret: wasi.ERRNO_SUCCESS, filestat: this.status };
  }
}

function seekTarget(offset: bigint, whence: number, position: number, size: number): number {
  return Number(offset) + (whence === wasi.WHENCE_CUR ? position : whence === wasi.WHENCE_END ? size : 0);
}

export class RootDirectory extends Fd {
  readonly outputs = new Map<string, OutputFile>();
  readonly opened = new Set<string>();
  /** clang tells files apart by these. */
  private readonly inodes = new Map<string, bigint>();

  constructor(private readonly files: Omit<SourceFiles, 'workingDirectory'>) {
    super();
  }

  override fd_prestat_get(): { ret: number; prestat: wasi.Prestat } {
    return { ret: wasi.ERRNO_SUCCESS, prestat: wasi.Prestat.dir('/') };
  }

  override fd_fdstat_get(): { ret: number; fdstat: wasi.Fdstat } {
    return { ret: wasi.ERRNO_SUCCESS, fdstat: new wasi.Fdstat(wasi.FILETYPE_DIRECTORY, 0) };
  }

  override path_filestat_get(_flags: number, name: string): { ret: number; filestat: wasi.Filestat | null } {
    const path = resolvePath('/', name);
    const bytes = this.read(path);
    if (!bytes && !this.files.isDirectory(path)) return { ret: wasi.ERRNO_NOENT, filestat: null };
    return { ret: wasi.ERRNO_SUCCESS, filestat: this.statusOf(path, bytes) };
  }

  override path_open(_lookup: number, name: string, flags: number): { ret: number; fd_obj: Fd | null } {
    const path = resolvePath('/', name);
    if (flags & wasi.OFLAGS_CREAT) {
      if (flags & wasi.OFLAGS_EXCL && this.read(path)) return { ret: wasi.ERRNO_EXIST, fd_obj: null };
      const output = new OutputFile();
      this.outputs.set(path, output);
      return { ret: wasi.ERRNO_SUCCESS, fd_obj: output };
    }
    const bytes = this.read(path);
    if (!bytes) return { ret: this.files.isDirectory(path) ? wasi.ERRNO_ISDIR : wasi.ERRNO_NOENT, fd_obj: null };
    this.opened.add(path);
    return { ret: wasi.ERRNO_SUCCESS, fd_obj: new InputFile(bytes, this.statusOf(path, bytes)) };
  }

  override path_unlink_file(name: string): number {
    return this.outputs.delete(resolvePath('/', name)) ? wasi.ERRNO_SUCCESS : wasi.ERRNO_NOENT;
  }

  override path_readlink(): { ret: number; data: null } {
    return { ret: wasi.ERRNO_INVAL, data: null };
  }

  rename(from: string, to: string): number {
    const output = this.outputs.get(resolvePath('/', from));
    if (!output) return wasi.ERRNO_NOENT;
    this.path_unlink_file(from);
    this.outputs.set(resolvePath('/', to), output);
    return wasi.ERRNO_SUCCESS;
  }

  private read(path: string): Uint8Array | undefined {
    return this.outputs.get(path)?.bytes ?? this.files.read(path);
  }

  private statusOf(path: string, bytes: Uint8Array | undefined): wasi.Filestat {
    const inode = this.inodes.get(path) ?? BigInt(this.inodes.size + 1);
    this.inodes.set(path, inode);
    return new wasi.Filestat(
      inode,
      bytes ? wasi.FILETYPE_REGULAR_FILE : wasi.FILETYPE_DIRECTORY,
      BigInt(bytes?.length ?? 0),
    );
  }
}
