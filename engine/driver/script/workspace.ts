import { fileNameOf, resolvePath, type SourceFiles } from '../../toolchain/files.ts';
import type { Messages } from '../command/messages.ts';
import { isInputFile } from './classify.ts';

/** The user's files, with what a script's commands have written lying over them. */
export class Workspace implements SourceFiles {
  readonly workingDirectory: string;
  /** By the names that the commands gave them. */
  readonly outputs = new Map<string, Uint8Array>();
  private readonly written = new Map<string, Uint8Array>();

  constructor(private readonly files: SourceFiles) {
    this.workingDirectory = files.workingDirectory;
  }

  get paths(): string[] {
    return [...new Set([...(this.files.paths ?? []), ...this.written.keys()])].sort();
  }

  read(path: string): Uint8Array | undefined {
    return this.written.get(path) ?? this.files.read(path);
  }

  isDirectory(path: string): boolean {
    return this.files.isDirectory(path);
  }

  readNamed(name: string): Uint8Array | undefined {
    return this.read(resolvePath(this.workingDirectory, name));
  }

  write(name: string, bytes: Uint8Array): void {
    this.outputs.set(name, bytes);
    this.written.set(resolvePath(this.workingDirectory, name), bytes);
  }

  /** Expands the wildcards in a command's input files, and finds those that it names by another machine's folders. */
  locateInputs(words: readonly string[], messages: Messages): string[] {
    return words.flatMap((word, index) => {
      if (!isInputFile(word) || word.startsWith('-') || words[index - 1] === '-o') return word;
      const matches = word.includes('*') ? this.expand(word) : [];
      return matches.length > 0 ? matches : this.locate(word, messages);
    });
  }

  locate(name: string, messages: Messages): string {
    if (this.readNamed(name)) return name;
    const [found, ...others] = this.paths.filter((path) => fileNameOf(path) === fileNameOf(name));
    if (found === undefined || others.length > 0) return name;
    messages.add('note', `there is no '${name}', so '${this.nameOf(found)}' is taken for it`);
    return this.nameOf(found);
  }

  /** Only the first star is a wildcard. */
  private expand(pattern: string): string[] {
    const [start = '', ...rest] = resolvePath(this.workingDirectory, pattern).split('*');
    const end = rest.join('*');
    return this.paths
      .filter((path) => path.startsWith(start) && path.slice(start.length).endsWith(end))
      .filter((path) => !path.slice(start.length, -end.length).includes('/'))
      .map((path) => this.nameOf(path));
  }

  private nameOf(path: string): string {
    return path.startsWith(`${this.workingDirectory}/`) ? path.slice(this.workingDirectory.length + 1) : path;
  }
}
