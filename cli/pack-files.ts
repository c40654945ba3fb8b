/** Gathers what a compiler command reads from the disk into a project's files, and makes the command name them there. */
import { readdirSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { DiagnosticError, errorAt } from '../engine/diagnostic.ts';
import { findCompiler } from '../engine/driver/command/compilers.ts';
import { parseCommand } from '../engine/driver/command/parse.ts';
import { prepareBuild } from '../engine/driver/prepare.ts';
import { isInputFile } from '../engine/driver/script/classify.ts';
import { leadingAssignments } from '../engine/driver/split-command.ts';
import { type Contents, decodeFile, sortFiles } from '../engine/project-files/contents.ts';
import { findIncludes } from '../engine/project-files/includes.ts';
import { fileNameProblem } from '../engine/project/project.ts';
import { DEFAULT_TOOLCHAIN } from '../engine/releases.ts';
import { checkFileCount } from '../engine/share/content.ts';
import { isHeaderName } from '../engine/source/file-kinds.ts';
import { isInside } from '../workers/node/real-folder.ts';
import { diskFiles, readInput, statusOf } from './disk.ts';
import type { Report } from './report.ts';
import { wrongCall } from './status.ts';

export interface PackedCommand extends Contents {
  readonly words: readonly string[];
}

const PATH_FLAG = /^(-I|-L|-isystem|-iquote|-idirafter|-include|-imacros|)(.*)$/s;

export function packFiles(typed: readonly string[], dataPaths: readonly string[], report: Report): PackedCommand {
  // A file among the inputs that no compiler could use is a header or data, and stays out of the command.
  const extras = (parseCommand(typed).command?.inputs ?? [])
    .filter(({ kind, name }) => kind === 'file' && !isInputFile(name) && statusOf(name))
    .map(({ name }) => name);
  const args = typed.filter((word) => !extras.includes(word));
  const data = [...dataPaths, ...extras.filter((name) => !isHeaderName(name))];
  const { plan, diagnostics } = prepareBuild(args, diskFiles(), { toolchain: DEFAULT_TOOLCHAIN, check: false });
  if (!plan) throw new DiagnosticError(diagnostics);
  const { inputs, frontEndFlags } = plan.build;
  const sources = [
    ...inputs.flatMap((input) => (input.kind === 'source' ? input.name : [])),
    ...typed.filter((word, index) => isHeaderName(word) && statusOf(word) && typed[index - 1] !== '-o'),
  ];
  const { paths, searched, unfollowed } = findIncludes(diskFiles(), sources, frontEndFlags);
  const linked = inputs.flatMap((input) =>
    input.kind === 'object' || input.kind === 'archive' ? resolve(input.path) : [],
  );
  const root = rootOf([...paths, ...linked].map(dirname).concat(searched));
  const nameOf = (path: string): string => relative(root, path) || '.';

  const contents = new Map([...paths, ...linked].map((path) => [nameOf(path), readInput(path)]));
  const words = renamePaths(args, (path) => (holds(root, resolve(path)) ? nameOf(path) : path));
  for (const { path, name } of unfollowed) {
    const advice = name.startsWith('/') ? 'include it by a relative path' : 'name that header on the command line';
    const message = `${nameOf(path)} includes ${name}, which is left out of the link; if it is yours, ${advice}`;
    report.say({ severity: 'warning', kind: 'link', message, locations: [] });
  }

  for (const [name, path] of data.flatMap(listData)) contents.set(name, readInput(path));
  return { words: withCompiler(words), ...toProjectFiles(contents) };
}

/** The current folder if it holds everything, so that names stay as they were typed. */
function rootOf(folders: readonly string[]): string {
  const holdsAll = (root: string): boolean => folders.every((folder) => holds(root, folder));
  let root = holdsAll(process.cwd()) ? process.cwd() : (folders[0] ?? '/');
  while (!holdsAll(root)) root = dirname(root);
  return root;
}

function holds(folder: string, path: string): boolean {
  return folder === path || isInside(folder, path);
}

function renamePaths(args: readonly string[], rename: (path: string) => string): string[] {
  return args.map((word, index) => {
    if (/^-[DUox]$/.test(args[index - 1] ?? '')) return word;
    const [, flag = '', path = ''] = PATH_FLAG.exec(word) ?? [];
    return !path.startsWith('-') && statusOf(path) ? flag + rename(path) : word;
  });
}

function withCompiler(words: readonly string[]): string[] {
  const at = leadingAssignments(words).length;
  return findCompiler(words[at] ?? '') ? [...words] : words.toSpliced(at, 0, 'icpx');
}

/** A program opens its data from the current folder, so that is where the names start. */
function listData(typed: string): [name: string, path: string][] {
  const path = resolve(typed);
  const name = holds(process.cwd(), path) ? relative('.', path) : basename(path);
  if (!statusOf(path)?.isDirectory()) return [[name, typed]];
  return readdirSync(path, { recursive: true, encoding: 'utf8' })
    .filter((inner) => !/(^|\/)\./.test(inner) && statusOf(join(path, inner))?.isFile())
    .sort()
    .map((inner) => [join(name, inner), join(path, inner)]);
}

function toProjectFiles(contents: ReadonlyMap<string, Uint8Array>): Contents {
  checkFileCount(contents.size);
  const all = [...contents].map(([name, bytes]) => decodeFile(name, bytes));
  for (const [index, { name }] of all.entries()) {
    const problem = fileNameProblem(name, all.slice(0, index));
    if (problem !== undefined) throw errorAt('link', `'${name}' cannot go into a link. ${problem}`);
  }
  const sorted = sortFiles(all);
  if (sorted.files.length === 0) throw wrongCall('a link needs at least one source file');
  return sorted;
}
