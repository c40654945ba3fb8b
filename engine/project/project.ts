/** What a user works on, and what links, zips, bug reports and the browser's storage carry. */
import { encodeText } from '../formats/bytes.ts';
import { DEFAULT_TOOLCHAIN, type ToolchainChoice } from '../releases.ts';

export interface ProjectFile {
  readonly name: string;
  readonly text: string;
}

/** A file that is not text, such as a picture or an object. */
export interface DataFile {
  readonly name: string;
  readonly bytes: Uint8Array;
}

export interface Project {
  /** At least one. No name is used twice, here or in `dataFiles`. */
  readonly files: readonly ProjectFile[];
  readonly dataFiles: readonly DataFile[];
  /** One or more commands, as typed at a shell. Assignments in them are the program's environment. */
  readonly command: string;
  readonly programArguments: string;
  readonly input: string;
  readonly toolchain: ToolchainChoice;
  /** A `sycl-ls` or `clinfo -l` listing to simulate. Empty for the real devices. */
  readonly machine: string;
  /** A teacher's Markdown. */
  readonly notes: string;
  /** What the program should print. Unless it is empty, the project is an exercise. */
  readonly expectedOutput: string;
  /** The program is stopped after this long. */
  readonly timeLimitSeconds?: number;
  /** It holds code from a link, a report or a file, which the user has not yet allowed to run on the agent. */
  readonly untrusted?: boolean;
}

export function createProject(parts: Pick<Project, 'files' | 'command'> & Partial<Project>): Project {
  const nothing = { programArguments: '', input: '', machine: '', notes: '', expectedOutput: '' };
  return { dataFiles: [], toolchain: DEFAULT_TOOLCHAIN, ...nothing, ...parts };
}

/** Every file, as a build or a program reads it. */
export function contentsOf({ files, dataFiles }: Pick<Project, 'files' | 'dataFiles'>): Map<string, Uint8Array> {
  const encoded = files.map(({ name, text }) => ({ name, bytes: encodeText(text) }));
  return new Map([...encoded, ...dataFiles].map(({ name, bytes }) => [name, bytes]));
}

export const LONGEST_NAME = 400;

/** Why a file cannot have this name beside the others, if it cannot. */
export function fileNameProblem(name: string, others: readonly { readonly name: string }[]): string | undefined {
  if (name === '') return 'A file needs a name.';
  if (name.length > LONGEST_NAME) return `A name can have ${LONGEST_NAME} characters at most.`;
  if (/[\\\p{Cc}]/u.test(name)) return 'A name cannot hold a backslash or a control character. Folders are split by /.';
  if (name.split('/').some((part) => part === '' || part === '.' || part === '..')) {
    return 'Use a path inside the project, such as include/maths.hpp.';
  }
  if (others.some((other) => other.name === name)) return `There is already a file named ${name}.`;
  const holds = (folder: string, path: string): boolean => path[folder.length] === '/' && path.startsWith(folder);
  const clash = others.find((other) => holds(name, other.name) || holds(other.name, name));
  return clash && `A file and a folder cannot share a name: see ${clash.name}.`;
}

export function sameProject(a: Project, b: Project): boolean {
  return isSameData(a, b);
}

function isSameData(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (a instanceof Uint8Array && b instanceof Uint8Array) {
    return a.length === b.length && a.every((byte, index) => byte === b[index]);
  }
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return false;
  // An optional field may be absent on one side and undefined on the other.
  const [own, others] = [new Map(Object.entries(a)), new Map(Object.entries(b))];
  return [...new Set([...own.keys(), ...others.keys()])].every((key) => isSameData(own.get(key), others.get(key)));
}
