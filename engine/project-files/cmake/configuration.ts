/** The state of one reading of a project's CMake files. */
import { RE2JS, RE2JSException } from 're2js';
import { errorAt, type SourceLocation } from '../../diagnostic.ts';
import { getOrAdd } from '../../get-or-add.ts';
import { directoryOf, resolvePath } from '../../toolchain/files.ts';
import type { Statement } from './syntax.ts';

/** Where the project seems to be, since CMake works with absolute paths. */
export const ROOT = '/syclpad-project';

/** A command costs 100, and a character that is read, made or compared costs 1. */
const WORK_LIMIT = 30_000_000;
export const COMMAND_COST = 100;

/** Lists, by CMake's names for them: `SOURCES`, `INTERFACE_INCLUDE_DIRECTORIES`... */
export type Properties = Map<string, readonly string[]>;

export interface Directory {
  readonly path: string;
  readonly variables: Map<string, string>;
  readonly properties: Properties;
}

export interface Target {
  readonly name: string;
  readonly type: 'EXECUTABLE' | 'STATIC' | 'OBJECT' | 'INTERFACE';
  readonly directory: Directory;
  readonly properties: Properties;
  readonly location: SourceLocation;
}

export interface CMakeOption {
  readonly name: string;
  readonly help: string;
  readonly isOn: boolean;
}

/** A command that only reads and changes the configuration. Its arguments are expanded. */
export type Builtin = (configuration: Configuration, args: string[]) => void;

/** Ends one command, which then has no effect. */
export class NotUnderstood extends Error {}

export class Configuration {
  readonly environment = new Map<string, string>();
  readonly targets = new Map<string, Target>();
  readonly sourceProperties = new Map<string, Properties>();
  /** The `function` and `macro` statements, by name. */
  readonly definitions = new Map<string, Statement>();
  readonly options = new Map<string, CMakeOption>();
  /** What `configure_file` and `file(WRITE)` made, by absolute path. */
  readonly generated = new Map<string, string>();
  readonly remarks = new Set<string>();
  /** CMake itself would have stopped. */
  hasFailed = false;

  directory: Directory = { path: ROOT, variables: new Map(), properties: new Map() };
  /** The innermost scope, and then those around it. */
  variables = this.directory.variables;
  readonly outerScopes: Map<string, string>[] = [];
  location: SourceLocation = { file: 'CMakeLists.txt', line: 1, column: 1 };

  private work = 0;
  private readonly patterns = new Map<string, RE2JS>();

  constructor(
    /** By absolute path. A file that is not text is empty. */
    readonly files: ReadonlyMap<string, string>,
    readonly cache: Map<string, string>,
  ) {}

  get(name: string): string | undefined {
    const value = this.variables.get(name) ?? this.cache.get(name);
    this.spend(value?.length ?? 0);
    return value;
  }

  list(name: string): string[] {
    return splitList(this.get(name) ?? '');
  }

  set(name: string, value: string | number | readonly string[]): void {
    const text = typeof value === 'object' ? value.join(';') : String(value);
    this.spend(text.length);
    this.variables.set(name, text);
  }

  /** From the current source folder. */
  resolve(path: string): string {
    return resolvePath(this.directory.path, path);
  }

  read(path: string): string | undefined {
    const text = this.generated.get(path) ?? this.files.get(path);
    this.spend(text?.length ?? 0);
    return text;
  }

  paths(): string[] {
    this.spend(this.files.size * 10);
    return [...this.files.keys()];
  }

  isDirectory(path: string): boolean {
    return path === directoryOf(ROOT) || this.paths().some((other) => other.startsWith(`${path}/`));
  }

  /** Each match and its groups. RE2 takes linear time, where a RegExp could freeze the page on a stranger's pattern. */
  *matches(pattern: string, text: string): Generator<{ start: number; end: number; groups: string[] }, void> {
    const matcher = getOrAdd(this.patterns, pattern, () => this.compile(pattern)).matcher(text);
    this.spend(pattern.length * text.length);
    while (matcher.find()) {
      this.spend(COMMAND_COST);
      const groups = Array.from({ length: matcher.groupCount() + 1 }, (_, index) => matcher.group(index) ?? '');
      yield { start: matcher.start(), end: matcher.end(), groups };
    }
  }

  /** The first match, which also sets `CMAKE_MATCH_n`. */
  match(pattern: string, text: string): string | undefined {
    const groups = this.matches(pattern, text).next().value?.groups;
    groups?.forEach((group, index) => this.set(`CMAKE_MATCH_${index}`, group));
    return groups?.[0];
  }

  spend(work: number): void {
    this.work += work;
    if (this.work > WORK_LIMIT) {
      throw errorAt('cmake', 'reading stopped here: there is too much to do, or a loop never ends', this.location);
    }
  }

  remark(message: string, { file, line } = this.location): void {
    this.remarks.add(`${file}:${line}: ${message.slice(0, 300)}`);
  }

  private compile(pattern: string): RE2JS {
    this.spend(pattern.length * COMMAND_COST);
    try {
      // Braces are plain characters to CMake.
      return RE2JS.compile(pattern.replace(/\\.|([{}])/g, (piece, brace) => (brace ? `\\${piece}` : piece)));
    } catch (error) {
      if (error instanceof RE2JSException) throw new NotUnderstood(`the pattern '${pattern}'`);
      throw error;
    }
  }
}

export function splitList(text: string): string[] {
  return text
    .split(/(?<!\\);/)
    .filter((item) => item !== '')
    .map((item) => item.replaceAll('\\;', ';'));
}

export function isFalse(value: string): boolean {
  return /^(|0|OFF|NO|FALSE|N|IGNORE|NOTFOUND|.*-NOTFOUND)$/i.test(value);
}

/** Arguments by the keyword that they follow. Those before any keyword are under `''`. */
export function byKeyword(args: readonly string[], keywords: readonly string[]): Map<string, string[]> {
  const sections = new Map<string, string[]>();
  const known = new Set(keywords);
  let section = getOrAdd(sections, '', () => []);
  for (const argument of args) {
    if (known.has(argument)) section = getOrAdd(sections, argument, () => []);
    else section.push(argument);
  }
  return sections;
}
