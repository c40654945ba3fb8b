/** The system calls that take a path, which starts at an open folder. */
import { wasi } from '@bjorn3/browser_wasi_shim';
import { setTimes, writeAttributes } from './attributes.ts';
import type { Descriptors } from './descriptors.ts';
import { folderAt, nodeAt, type FileSystem, type Place } from './file-system.ts';
import type { GuestMemory } from './guest-memory.ts';
import { Folder, RegularFile, type FileNode } from './nodes.ts';
import { SystemError, type SystemCall } from './system-error.ts';

type PathArguments = [fd: number, address: number, size: number];

export function pathCalls(memory: GuestMemory, open: Descriptors, files: FileSystem): Record<string, SystemCall> {
  const find = (...[fd, address, size]: PathArguments): Place =>
    files.find(open.folder(fd), memory.path(address, size));
  /** For a call that the program means to succeed, where another may only be asking. */
  const reach = (...[fd, address, size]: PathArguments): Place =>
    files.find(open.folder(fd), memory.path(address, size), true);
  const requireRemovable = ({ folder, name }: Place): void => {
    if (name === '.' || name === '..') throw new SystemError(wasi.ERRNO_INVAL);
    if (folder === files.root) throw new SystemError(wasi.ERRNO_BUSY);
  };

  function nodeToOpen(place: Place, flags: number, writes: boolean): FileNode {
    const creates = (flags & wasi.OFLAGS_CREAT) !== 0;
    if (creates && flags & wasi.OFLAGS_DIRECTORY) throw new SystemError(wasi.ERRNO_INVAL);
    if (creates && (!place.node || flags & wasi.OFLAGS_EXCL)) return create(place, new RegularFile(files.volume));
    const node = flags & wasi.OFLAGS_DIRECTORY ? folderAt(place) : nodeAt(place);
    if (node instanceof Folder && (writes || creates)) throw new SystemError(wasi.ERRNO_ISDIR);
    return node;
  }

  return {
    path_open(
      fd: number,
      _lookup: number,
      address: number,
      size: number,
      openFlags: number,
      askedRights: bigint,
      askedInherited: bigint,
      flags: number,
      result: number,
    ) {
      const place = reach(fd, address, size);
      if (openFlags & wasi.OFLAGS_CREAT && memory.path(address, size).endsWith('/'))
        throw new SystemError(wasi.ERRNO_ISDIR);
      const allowed = BigInt(open.get(fd).inheritedRights);
      const [rights, inheritedRights] = [Number(askedRights & allowed), Number(askedInherited & allowed)];
      const truncates = (openFlags & wasi.OFLAGS_TRUNC) !== 0;
      const opened = open.add(() => {
        const target = nodeToOpen(place, openFlags, truncates || (rights & wasi.RIGHTS_FD_WRITE) !== 0);
        if (target instanceof RegularFile) target.open(truncates);
        return { target, rights, inheritedRights, flags };
      });
      memory.setSize(result, opened);
    },
    path_create_directory: (...path: PathArguments) => void create(reach(...path), new Folder(files.volume)),
    path_filestat_get(fd: number, _lookup: number, address: number, size: number, result: number) {
      writeAttributes(memory, result, nodeAt(find(fd, address, size)));
    },
    path_filestat_set_times(
      fd: number,
      _lookup: number,
      address: number,
      size: number,
      ...times: [bigint, bigint, number]
    ) {
      setTimes(nodeAt(find(fd, address, size)), ...times);
    },
    path_rename(fd: number, address: number, size: number, ...to: PathArguments) {
      const [source, destination] = [find(fd, address, size), reach(...to)];
      const node = nodeAt(source);
      [source, destination].forEach(requireRemovable);
      if (destination.node === node) return;
      if (node instanceof Folder) {
        if (destination.node) requireEmpty(folderAt(destination));
        if (isWithin(destination.folder, node)) throw new SystemError(wasi.ERRNO_INVAL);
      } else if (destination.node instanceof Folder) throw new SystemError(wasi.ERRNO_ISDIR);
      put(destination, node);
      source.folder.remove(source.name);
    },
    path_unlink_file(...path: PathArguments) {
      const place = find(...path);
      if (nodeAt(place) instanceof Folder) throw new SystemError(wasi.ERRNO_ISDIR);
      place.folder.remove(place.name);
    },
    path_remove_directory(...path: PathArguments) {
      const place = find(...path);
      requireRemovable(place);
      requireEmpty(folderAt(place));
      place.folder.remove(place.name);
    },
    // There are no symbolic links. `realpath` takes this answer to mean that a part of its path is none.
    path_readlink(fd: number, address: number, size: number) {
      nodeAt(find(fd, address, size));
      throw new SystemError(wasi.ERRNO_INVAL);
    },
    path_symlink: refuseLink,
    path_link: refuseLink,
  };
}

/** Written files leave as plain bytes, so a link would not outlive the run. */
function refuseLink(): never {
  throw new SystemError(wasi.ERRNO_NOTSUP);
}

function create(place: Place, node: FileNode): FileNode {
  if (place.node) throw new SystemError(wasi.ERRNO_EXIST);
  put(place, node);
  return node;
}

/** A folder that has been removed may still be open, and what went into it would be lost. */
function put({ folder, name }: Place, node: FileNode): void {
  if (folder.links === 0) throw new SystemError(wasi.ERRNO_NOENT);
  folder.add(name, node);
}

function requireEmpty(folder: Folder): void {
  if (folder.entries.size > 0) throw new SystemError(wasi.ERRNO_NOTEMPTY);
}

function isWithin(inner: Folder, outer: Folder): boolean {
  let folder: Folder | undefined = inner;
  while (folder && folder !== outer) folder = folder.parent;
  return folder === outer;
}
