/** Finds how the project's commands compile a file, so that the editor reads it as a build will. */
import { surveySource } from '../compile/source-survey.ts';
import type { Command, SourceInput } from '../driver/command/command.ts';
import { Messages } from '../driver/command/messages.ts';
import { parseCommand } from '../driver/command/parse.ts';
import { parseScript } from '../driver/script/parse-script.ts';
import { Workspace } from '../driver/script/workspace.ts';
import { present } from '../expect.ts';
import { encodeText } from '../formats/bytes.ts';
import { languageOf } from '../source/file-kinds.ts';
import { resolvePath, type SourceFiles } from '../toolchain/files.ts';

/** Includes a header that no source does. */
const STAND_IN = '.syclpad-header.cpp';
const PLAIN_COMMAND = ['icpx', '-fsycl', STAND_IN];

export interface Unit {
  readonly source: SourceInput;
  readonly command: Command;
  /** The command's words, with this source as their only input. */
  readonly words: readonly string[];
  readonly files: SourceFiles;
}

/** A file that no command reaches borrows the flags of the first command. */
export function findUnit(script: string, projectFiles: SourceFiles, name: string): Unit {
  const files = new Workspace(projectFiles);
  const pathOf = (file: string): string => resolvePath(files.workingDirectory, file);
  const units = parseScript(script)
    .commands.filter(({ kind }) => kind === 'compile')
    .flatMap(({ words }) => unitsOf(files.locateInputs(words, new Messages('input')), files));
  const found =
    units.find(({ source }) => pathOf(source.name) === pathOf(name)) ??
    units.find((unit) => reaches(unit, pathOf(name)));
  if (found) return found;

  const language = languageOf(name);
  if (!language) files.write(STAND_IN, encodeText(`#include "${name}"\n`));
  const source = { kind: 'source', name: language ? `./${name}` : STAND_IN, language: language ?? 'c++' } as const;
  const [model] = [...units, ...unitsOf(PLAIN_COMMAND, files)];
  const { words, command, source: replaced } = present(model);
  return { source, command, files, words: words.map((word) => (word === replaced.name ? source.name : word)) };
}

function unitsOf(words: readonly string[], files: SourceFiles): Unit[] {
  const { command } = parseCommand(words);
  if (!command) return [];
  const inputs = new Set(
    command.inputs.flatMap(({ kind, name }) => (kind === 'source' || kind === 'file' ? name : [])),
  );
  return command.inputs
    .filter((input) => input.kind === 'source')
    .map((source) => ({
      source,
      command,
      files,
      words: words.filter((word) => word === source.name || !inputs.has(word)),
    }));
}

function reaches({ source, command, files }: Unit, path: string): boolean {
  const tried = new Set<string>();
  const watched: SourceFiles = {
    workingDirectory: files.workingDirectory,
    isDirectory: (folder) => files.isDirectory(folder),
    read(file) {
      tried.add(file);
      return files.read(file);
    },
  };
  surveySource(watched, source.name, command.frontEndFlags);
  return tried.has(path);
}
