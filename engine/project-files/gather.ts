/** Reads what the user picked or dropped, within limits, and says what it leaves out. */
import { errorAt } from '../diagnostic.ts';
import { getOrAdd } from '../get-or-add.ts';
import { type DataFile, fileNameProblem } from '../project/project.ts';
import { directoryOf, fileNameOf, tidyPath } from '../toolchain/files.ts';
import { MIB } from '../sizes.ts';
import { LIMITS } from './limits.ts';

/** A file of a picker, a drop or a zip. */
export interface Entry {
  /** As it came, so not to be trusted. */
  readonly path: string;
  readonly size: number;
  readonly isLink?: boolean;
  read(): Promise<Uint8Array>;
}

export interface Gathered {
  /** The folder that held everything, which the names no longer start with. */
  readonly folder: string;
  readonly files: readonly DataFile[];
  /** What was left out, and why. */
  readonly notes: readonly string[];
}

/** Folders of tools, which need not even be listed. */
export const TOOL_FOLDER =
  /^(\.(git|hg|svn|vs|vscode|idea|cache|ipynb_checkpoints)|node_modules|__pycache__|CMakeFiles)$/;
const CLUTTER = /(^|\/)(__MACOSX\/|\.DS_Store$|Thumbs\.db$|\._[^/]*$)/;
const BUILD_FOLDER = /^(_?build([-_](debug|release))?|cmake-build-.*)$/i;
const BUILD_MARK = /^(CMakeCache\.txt|build\.ninja)$/;
const DOCUMENT = /\.(pptx?|pdf|docx?|key|odp|mp4|mov|webm|woff2?|ttf|eot)$/i;
const NAMES_SHOWN = 3;

interface Options {
  /** Whether to drop a folder that holds everything. */
  readonly dropsTopFolder: boolean;
  /** Whether to keep a file even if it looks like a build's output, a document or clutter. */
  readonly isWanted: (path: string) => boolean;
}

/** Throws a DiagnosticError past a limit, before it has read anything. */
export async function gather(given: readonly Entry[], { dropsTopFolder, isWanted }: Options): Promise<Gathered> {
  if (given.length > LIMITS.entries) throw errorAt('limit', `there are more than ${LIMITS.entries} files`);
  const skipped = new Map<string, Set<string>>();
  const skip = (reason: string, path: string): [] => (getOrAdd(skipped, reason, () => new Set()).add(path), []);

  const safe = given.flatMap((entry) => {
    const path = entry.path.replaceAll('\\', '/').normalize();
    if (/^\/|^[A-Za-z]:\/|(^|\/)\.\.(\/|$)/.test(path))
      return skip('outside the folder', path.slice(0, LIMITS.pathLength));
    if (path.length > LIMITS.pathLength) return skip('with too long a name', `${path.slice(0, 40)}…`);
    return entry.isLink ? skip('as symbolic links', path) : { ...entry, path: tidyPath(path) };
  });
  const folder = dropsTopFolder ? commonFolder(safe.map(({ path }) => path).filter((path) => !CLUTTER.test(path))) : '';
  const entries = safe
    .filter(({ path }) => path.startsWith(folder))
    .map((entry) => ({ ...entry, path: entry.path.slice(folder.length) }))
    .filter(({ path }) => !CLUTTER.test(path) || isWanted(path));

  const buildFolders = new Set(
    entries.filter(({ path }) => BUILD_MARK.test(fileNameOf(path))).map(({ path }) => directoryOf(path)),
  );
  for (const { path } of entries) if (fileNameOf(path) === 'CMakeLists.txt') buildFolders.delete(directoryOf(path));
  const kept = entries.flatMap((entry) => {
    const { path, size } = entry;
    if (size > LIMITS.fileBytes) return skip(`as larger than ${LIMITS.fileBytes / MIB} MiB`, path);
    if (isWanted(path) || fileNameOf(path) === 'compile_commands.json') return entry;
    const unwanted = unwantedFolder(path, buildFolders);
    if (unwanted !== undefined) return skip('as build or tool folders', `${unwanted}/`);
    return DOCUMENT.test(path) ? skip('as documents, fonts or videos', path) : entry;
  });
  if (kept.length > LIMITS.files) {
    throw errorAt(
      'limit',
      `there are ${kept.length} files, and at most ${LIMITS.files} can be opened: open a smaller folder`,
    );
  }
  const total = kept.reduce((sum, { size }) => sum + size, 0);
  if (total > LIMITS.totalBytes) {
    throw errorAt(
      'limit',
      `the files hold ${Math.ceil(total / MIB)} MiB, and at most ${LIMITS.totalBytes / MIB} MiB can be opened`,
    );
  }

  const files: DataFile[] = [];
  for (const entry of kept.sort((a, b) => (a.path < b.path ? -1 : 1))) {
    const related = files.filter(({ name }) => entry.path.startsWith(name));
    if (fileNameProblem(entry.path, related) === undefined) files.push({ name: entry.path, bytes: await entry.read() });
    else skip('for a name that is taken or cannot be used', entry.path);
  }
  const notes = Array.from(skipped, ([reason, paths]) => `Skipped ${reason}: ${listOf([...paths])}`);
  return { folder: folder.slice(0, -1), files, notes };
}

export function listOf(names: readonly string[]): string {
  const more = names.length > NAMES_SHOWN ? ` and ${names.length - NAMES_SHOWN} more` : '';
  return names.slice(0, NAMES_SHOWN).join(', ') + more;
}

/** With its slash, or empty. */
function commonFolder([first = '', ...others]: readonly string[]): string {
  let folder = first.slice(0, first.lastIndexOf('/') + 1);
  while (others.some((path) => !path.startsWith(folder))) folder = folder.replace(/[^/]*\/$/, '');
  return folder;
}

function unwantedFolder(path: string, buildFolders: ReadonlySet<string>): string | undefined {
  let folder = '';
  for (const part of path.split('/').slice(0, -1)) {
    folder += folder === '' ? part : `/${part}`;
    if (TOOL_FOLDER.test(part) || BUILD_FOLDER.test(part) || buildFolders.has(folder)) return folder;
  }
  return undefined;
}
