/** The browser's files and dropped folders, as the engine reads them. */
import { errorAt } from '../../engine/diagnostic.ts';
import { type Entry, TOOL_FOLDER } from '../../engine/project-files/gather.ts';
import { LIMITS } from '../../engine/project-files/limits.ts';

export type Picked = File | FileSystemEntry;

export async function entriesOf(picked: readonly Picked[]): Promise<Entry[]> {
  const entries: Entry[] = [];
  const pending = [...picked];
  for (const item of pending) {
    if (pending.length > LIMITS.entries) throw errorAt('limit', `there are more than ${LIMITS.entries} files`);
    if (item instanceof File) entries.push(entryOf(item, item.webkitRelativePath || item.name));
    else if (isFile(item)) entries.push(entryOf(await fileOf(item), item.fullPath.slice(1)));
    // One made-up file stands for the folder, so that it is noted as skipped without being walked.
    else if (TOOL_FOLDER.test(item.name)) entries.push(entryOf(new Blob(), `${item.fullPath.slice(1)}/contents`));
    else for (const child of await childrenOf(item as FileSystemDirectoryEntry)) pending.push(child);
  }
  return entries;
}

function entryOf(file: Blob, path: string): Entry {
  return { path, size: file.size, read: async () => new Uint8Array(await file.arrayBuffer()) };
}

function isFile(entry: FileSystemEntry): entry is FileSystemFileEntry {
  return entry.isFile;
}

function fileOf(entry: FileSystemFileEntry): Promise<File> {
  return new Promise((resolve, reject) => entry.file(resolve, reject));
}

async function childrenOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const children: FileSystemEntry[] = [];
  // A reader gives a hundred at a time.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0 || children.push(...batch) > LIMITS.entries) return children;
  }
}
