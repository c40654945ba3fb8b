/** What the files that a user picked or dropped turn out to be. */
import { DiagnosticError, errorAt } from '../diagnostic.ts';
import { isInspectable } from '../formats/signatures.ts';
import type { DataFile } from '../project/project.ts';
import { stemOf } from '../source/file-kinds.ts';
import { fileNameOf } from '../toolchain/files.ts';
import { MIB } from '../sizes.ts';
import { type Contents, decodeFile, sortFiles } from './contents.ts';
import { type Entry, gather } from './gather.ts';
import { LIMITS } from './limits.ts';
import { MANIFEST, type ProjectManifest, readManifest, restoreProject, type SavedProject } from './project-zip.ts';
import { readZip } from './read-zip.ts';

export interface Opened {
  /** The name of the zip, the folder or the first file. */
  readonly title: string;
  readonly contents: Contents;
  /** Present for a zip of ours, packed or not. */
  readonly saved?: SavedProject;
  /** Those of the data files that are a toolchain's output. */
  readonly binaries: readonly DataFile[];
  /** What was left out, and why. */
  readonly notes: readonly string[];
}

/** Throws a DiagnosticError for a damaged zip, or past a limit. */
export async function openEntries(given: readonly Entry[]): Promise<Opened> {
  const entries = await unzipped(given);
  const notes: string[] = [];
  const orNote = async <Result>(action: () => Promise<Result>): Promise<Result | undefined> => {
    try {
      return await action();
    } catch (error) {
      if (!(error instanceof DiagnosticError)) throw error;
      notes.push(...error.diagnostics.map(({ message }) => `${message}, so only the files are opened`));
      return undefined;
    }
  };

  const manifest = await orNote(() => findManifest(entries));
  const listed = new Set(
    manifest && [...manifest.files, ...manifest.dataFiles].map((name) => (manifest.folder + name).normalize()),
  );
  const isPicked = entries === given && given.every(({ path }) => !path.includes('/'));
  const gathered = await gather(entries, { dropsTopFolder: true, isWanted: (path) => isPicked || listed.has(path) });
  const isSaved = manifest && gathered.files.some(({ name }) => name === MANIFEST);
  const saved = isSaved ? await orNote(() => restoreProject(manifest, gathered.files)) : undefined;
  const contents = saved?.project ?? sortFiles(gathered.files.map(({ name, bytes }) => decodeFile(name, bytes)));
  return {
    title: gathered.folder === '' ? stemOf(given[0]?.path ?? '') : fileNameOf(gathered.folder),
    contents: { files: contents.files, dataFiles: contents.dataFiles },
    saved,
    binaries: contents.dataFiles.filter(({ bytes }) => isInspectable(bytes)),
    notes: [...notes, ...gathered.notes, ...(saved?.notes ?? [])],
  };
}

/** The files to put into an existing project. A folder keeps its name, and a zip is unpacked. */
export async function readAdditions(given: readonly Entry[]): Promise<Pick<Opened, 'contents' | 'notes'>> {
  const { files, notes } = await gather(await unzipped(given), {
    dropsTopFolder: false,
    isWanted: (path) => /^[^./][^/]*$/.test(path),
  });
  return { contents: sortFiles(files.map(({ name, bytes }) => decodeFile(name, bytes))), notes };
}

export function isZipEntry({ path }: Entry): boolean {
  return /^[^/]*\.zip$/i.test(path);
}

/** Only a zip that comes alone is unpacked: among other files it may be a program's data. */
async function unzipped(entries: readonly Entry[]): Promise<readonly Entry[]> {
  const [zip, ...others] = entries;
  if (!zip || others.length > 0 || !isZipEntry(zip)) return entries;
  if (zip.size > LIMITS.zipBytes) throw errorAt('limit', `${zip.path} is larger than ${LIMITS.zipBytes / MIB} MiB`);
  return readZip(await zip.read(), zip.path);
}

async function findManifest(entries: readonly Entry[]): Promise<ProjectManifest | undefined> {
  const [outermost] = entries
    .filter(({ path, size }) => fileNameOf(path) === MANIFEST && size <= LIMITS.fileBytes)
    .sort((a, b) => a.path.length - b.path.length);
  return outermost && readManifest(await outermost.read());
}
