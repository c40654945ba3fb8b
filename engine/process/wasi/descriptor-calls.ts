/** The system calls on an open file. */
import { wasi } from '@bjorn3/browser_wasi_shim';
import { encodeText } from '../../formats/bytes.ts';
import { setTimes, writeAttributes } from './attributes.ts';
import { isNode, type Descriptor, type Descriptors } from './descriptors.ts';
import type { GuestMemory } from './guest-memory.ts';
import type { FileNode, Folder, RegularFile } from './nodes.ts';
import { SystemError, type SystemCall } from './system-error.ts';

const { RIGHTS_FD_READ: READ, RIGHTS_FD_WRITE: WRITE } = wasi;
const Fdstat = { type: 0, flags: 2, rights: 8, inheritedRights: 16, bytes: 24 } as const;
const ROOT_NAME = encodeText('/');

export function descriptorCalls(memory: GuestMemory, open: Descriptors, root: Folder): Record<string, SystemCall> {
  /** `take` is asked once, so that a stream blocks only while it has nothing. */
  const scatter = (vectors: number, count: number, result: number, take: (size: number) => Uint8Array): number => {
    const buffers = memory.vectors(vectors, count);
    const bytes = buffers.length > 0 ? take(buffers.reduce((sum, { length }) => sum + length, 0)) : new Uint8Array();
    let done = 0;
    for (const buffer of buffers) buffer.set(bytes.subarray(done, (done += buffer.length)));
    memory.setSize(result, bytes.length);
    return bytes.length;
  };
  const gather = (
    vectors: number,
    count: number,
    result: number,
    put: (bytes: Uint8Array, done: number) => void,
  ): number => {
    let done = 0;
    for (const buffer of memory.vectors(vectors, count)) {
      put(buffer, done);
      done += buffer.length;
    }
    memory.setSize(result, done);
    return done;
  };
  const readAt = (file: RegularFile, offset: number, ...call: [number, number, number]): number =>
    scatter(...call, (size) => file.read(offset, size));
  const writeAt = (file: RegularFile, offset: number, ...call: [number, number, number]): number =>
    gather(...call, (bytes, done) => file.write(offset + done, bytes));
  const requireRoot = (fd: number): void => {
    if (open.get(fd).target !== root) throw new SystemError(wasi.ERRNO_BADF);
  };

  return {
    fd_read(fd: number, vectors: number, count: number, result: number) {
      const { target } = open.get(fd, READ);
      if (!isNode(target) && target.read) scatter(vectors, count, result, target.read);
      else {
        const file = open.file(fd);
        file.position += readAt(file.target, file.position, vectors, count, result);
      }
    },
    fd_write(fd: number, vectors: number, count: number, result: number) {
      const { target } = open.get(fd, WRITE);
      if (!isNode(target) && target.write) gather(vectors, count, result, target.write);
      else {
        const file = open.file(fd);
        if (file.flags & wasi.FDFLAGS_APPEND) file.position = file.target.size;
        file.position += writeAt(file.target, file.position, vectors, count, result);
      }
    },
    fd_pread(fd: number, vectors: number, count: number, offset: bigint, result: number) {
      readAt(open.file(fd, READ).target, asFileSize(offset), vectors, count, result);
    },
    fd_pwrite(fd: number, vectors: number, count: number, offset: bigint, result: number) {
      writeAt(open.file(fd, WRITE).target, asFileSize(offset), vectors, count, result);
    },
    fd_seek(fd: number, offset: bigint, whence: number, result: number) {
      const file = open.file(fd);
      const base = [0, file.position, file.target.size][whence];
      if (base === undefined) throw new SystemError(wasi.ERRNO_INVAL);
      file.position = asFileSize(BigInt(base) + offset);
      memory.setWide(result, BigInt(file.position));
    },
    fd_tell: (fd: number, result: number) => memory.setWide(result, BigInt(open.file(fd).position)),
    fd_allocate(fd: number, offset: bigint, length: bigint) {
      const { target } = open.file(fd, WRITE);
      target.resize(Math.max(target.size, asFileSize(offset) + asFileSize(length)));
    },
    fd_filestat_set_size: (fd: number, size: bigint) => open.file(fd, WRITE).target.resize(asFileSize(size)),
    fd_filestat_get(fd: number, result: number) {
      const { target } = open.get(fd);
      writeAttributes(memory, result, isNode(target) ? target : undefined);
    },
    fd_filestat_set_times(fd: number, accessed: bigint, modified: bigint, flags: number) {
      const { target } = open.get(fd);
      if (isNode(target)) setTimes(target, accessed, modified, flags);
    },
    fd_fdstat_get: (fd: number, result: number) => writeStatus(memory.record(result, Fdstat.bytes), open.get(fd)),
    fd_fdstat_set_flags(fd: number, flags: number) {
      const descriptor = open.get(fd);
      if (flags & wasi.FDFLAGS_NONBLOCK && !isNode(descriptor.target)) throw new SystemError(wasi.ERRNO_NOTSUP);
      descriptor.flags = flags;
    },
    fd_fdstat_set_rights(fd: number, rights: bigint, inherited: bigint) {
      const descriptor = open.get(fd);
      const added = (rights & ~BigInt(descriptor.rights)) | (inherited & ~BigInt(descriptor.inheritedRights));
      if (added !== 0n) throw new SystemError(wasi.ERRNO_NOTCAPABLE);
      [descriptor.rights, descriptor.inheritedRights] = [Number(rights), Number(inherited)];
    },
    fd_readdir(fd: number, address: number, size: number, cookie: bigint, result: number) {
      memory.setSize(result, listInto(memory.bytes(address, size), open.folder(fd), cookie));
    },
    fd_prestat_get(fd: number, result: number) {
      requireRoot(fd);
      memory.setSize(result, wasi.PREOPENTYPE_DIR);
      memory.setSize(result + 4, ROOT_NAME.length);
    },
    fd_prestat_dir_name(fd: number, address: number, size: number) {
      requireRoot(fd);
      if (size < ROOT_NAME.length) throw new SystemError(wasi.ERRNO_NAMETOOLONG);
      memory.bytes(address, size).set(ROOT_NAME);
    },
    fd_advise: (fd: number) => void open.file(fd),
    fd_sync: (fd: number) => void open.get(fd),
    fd_datasync: (fd: number) => void open.get(fd),
    fd_close: (fd: number) => open.close(fd),
    fd_renumber: (from: number, to: number) => open.renumber(from, to),
  };
}

function asFileSize(value: bigint): number {
  if (value < 0n || value > Number.MAX_SAFE_INTEGER) throw new SystemError(wasi.ERRNO_INVAL);
  return Number(value);
}

function writeStatus(record: DataView, { target, flags, rights, inheritedRights }: Descriptor): void {
  record.setUint8(Fdstat.type, isNode(target) ? target.type : wasi.FILETYPE_UNKNOWN);
  record.setUint16(Fdstat.flags, flags, true);
  record.setBigUint64(Fdstat.rights, BigInt(rights), true);
  record.setBigUint64(Fdstat.inheritedRights, BigInt(inheritedRights), true);
}

/** Fills the buffer to its end, even with part of an entry: a shorter answer means that the folder has ended. */
function listInto(buffer: Uint8Array, folder: Folder, cookie: bigint): number {
  let used = 0;
  const put = (name: string, { serial, type }: FileNode, next: bigint): void => {
    if (next <= cookie || used === buffer.length) return;
    const entry = new wasi.Dirent(next, serial, name, type);
    const bytes = new Uint8Array(entry.head_length() + entry.name_length());
    entry.write_head_bytes(new DataView(bytes.buffer), 0);
    bytes.set(entry.dir_name, entry.head_length());
    buffer.set(bytes.subarray(0, buffer.length - used), used);
    used = Math.min(used + bytes.length, buffer.length);
  };
  put('.', folder, 1n);
  put('..', folder.parent ?? folder, 2n);
  for (const [name, { node, place }] of folder.entries) put(name, node, 2n + place);
  return used;
}
