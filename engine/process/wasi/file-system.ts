/** All that a program can reach: its working directory, and an empty `/tmp`. */
import { wasi } from '@bjorn3/browser_wasi_shim';
import type { Diagnostic } from '../../diagnostic.ts';
import { present } from '../../expect.ts';
import { Folder, RegularFile, Volume, type FileNode, type FolderSource } from './nodes.ts';
import { SystemError } from './system-error.ts';

/** wasm/libhost/startup.cpp makes this the working directory. */
const WORKING_DIRECTORY = 'project';
const LONGEST_NAME = 255;

/** Where a path leads. `name` is `.` or `..` if the path ends that way. */
export interface Place {
  readonly folder: Folder;
  readonly name: string;
  readonly node: FileNode | undefined;
}

export class FileSystem {
  readonly volume = new Volume();
  readonly root = new Folder(this.volume);
  private readonly working: Folder;

  constructor(
    files: Iterable<readonly [string, Uint8Array]>,
    source: FolderSource | undefined,
    private readonly report: (diagnostic: Diagnostic) => void,
  ) {
    this.working = new Folder(this.volume, source);
    for (const [name, bytes] of files) this.addGiven(name.replace(/^(\.?\/)+/, ''), bytes);
    // By this name too, so that `../Images/a.png` can be opened from Images.
    if (source) this.root.add(source.name, this.working, false);
    this.root.add(WORKING_DIRECTORY, this.working, false);
    this.root.add('tmp', new Folder(this.volume), false);
    this.root.links = 1;
  }

  /** A path that leads outside leads nowhere. With `explains`, the user is told why. */
  find(start: Folder, path: string, explains = false): Place {
    if (path.startsWith('/')) throw new SystemError(wasi.ERRNO_NOTCAPABLE);
    if (path.includes('\0')) throw new SystemError(wasi.ERRNO_INVAL);
    if (path === '') throw new SystemError(wasi.ERRNO_NOENT);
    let place: Place = { folder: start, name: '.', node: start };
    for (const name of path.split('/').filter(Boolean)) {
      const folder = folderAt(place);
      if (name.length > LONGEST_NAME) throw new SystemError(wasi.ERRNO_NAMETOOLONG);
      const node = name === '.' ? folder : name === '..' ? folder.parent : folder.entries.get(name)?.node;
      if (!node && (folder === this.root || folder.linksToOutside.has(name))) {
        if (explains) this.report(outsideWarning(path));
        throw new SystemError(wasi.ERRNO_NOENT);
      }
      place = { folder, name, node };
    }
    if (path.endsWith('/') && place.node) folderAt(place);
    return place;
  }

  /** The files that the program made or changed, by path from the working directory. */
  writtenFiles(): Map<string, Uint8Array> {
    const written = new Map<string, Uint8Array>();
    const folders = new Map(this.volume.isOverfull ? [] : [['', this.working]]);
    for (const [prefix, folder] of folders) {
      for (const [name, { node }] of folder.isUntouchedAt(prefix) ? [] : folder.entries) {
        const path = prefix + name;
        if (node instanceof Folder) folders.set(`${path}/`, node);
        else if (node.originalPath !== path) {
          const bytes = node.contents();
          if (bytes) written.set(path, bytes);
        }
      }
    }
    return written;
  }

  private addGiven(path: string, bytes: Uint8Array): void {
    const names = path.split('/');
    let folder = this.working;
    for (const name of names.slice(0, -1)) {
      const known = folder.entries.get(name)?.node;
      const child = known instanceof Folder ? known : new Folder(this.volume);
      if (child !== known) folder.add(name, child, false);
      folder = child;
    }
    const file = RegularFile.existing(this.volume, path, { size: bytes.length, read: () => bytes.slice() });
    folder.add(present(names.at(-1)), file, false);
  }
}

export function nodeAt({ node }: Place): FileNode {
  if (!node) throw new SystemError(wasi.ERRNO_NOENT);
  return node;
}

export function folderAt(place: Place): Folder {
  const node = nodeAt(place);
  if (!(node instanceof Folder)) throw new SystemError(wasi.ERRNO_NOTDIR);
  return node;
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
