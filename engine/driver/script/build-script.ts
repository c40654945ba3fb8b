import { diagnosticsOf, errorAt } from '../../diagnostic.ts';
import { present } from '../../expect.ts';
import { isExecutable } from '../../formats/object-file.ts';
import { fileNameOf, type SourceFiles } from '../../toolchain/files.ts';
import type { Driver } from '../build.ts';
import { Messages } from '../command/messages.ts';
import { BuildLog } from '../execute/session.ts';
import type { ActionReport, BuildOptions, BuildResult } from '../result.ts';
import { joinCommandLine } from '../split-command.ts';
import { runArchiver } from './archive-command.ts';
import { isBuild, parseScript } from './parse-script.ts';
import type { ScriptCommand } from './script.ts';
import { Workspace } from './workspace.ts';

export interface CommandBuild extends BuildResult {
  /** As it was carried out. */
  readonly command: string;
}

export interface ScriptProgram {
  readonly name: string;
  readonly executable: Uint8Array;
  readonly environment: Readonly<Record<string, string>>;
  /** Those after the program's name. */
  readonly args: readonly string[];
  /** The contents of the file after `<`. */
  readonly input?: Uint8Array;
}

/** The sum of a script's builds. `graph` is that of the last, which is the one that failed if any did. */
export interface ScriptResult extends Omit<BuildResult, 'executable' | 'nodeFiles'> {
  /** One for each compile or link command that was reached. */
  readonly builds: readonly CommandBuild[];
  /** What the last run command names or, without one, the last program linked. */
  readonly program?: ScriptProgram;
}

/** Builds a pasted text's commands in turn, until one fails. Never rejects, and changes none of `files`. */
export async function buildScript(
  driver: Pick<Driver, 'build'>,
  text: string,
  files: SourceFiles,
  options: Partial<BuildOptions> = {},
  onProgress?: (graph: readonly ActionReport[]) => void,
): Promise<ScriptResult> {
  const start = performance.now();
  const { commands, diagnostics } = parseScript(text);
  const workspace = new Workspace(files);
  const log = new BuildLog();
  const builds: CommandBuild[] = [];
  let linked: ScriptProgram | undefined;
  let named: ScriptProgram | undefined;

  const carryOut = async (command: ScriptCommand, messages: Messages): Promise<boolean> => {
    if (command.kind === 'archive') runArchiver(command.words, workspace, messages);
    if (command.kind === 'run') {
      const found = findProgram(command, linked, workspace, messages);
      if (found && named) messages.add('note', 'several commands run a program, and only the last of them is run');
      named = found ?? named;
    }
    if (!isBuild(command)) return true;
    const words = workspace.locateInputs(command.words, messages);
    log.addDiagnostics(messages.diagnostics);
    const assignments = Object.entries(command.variables).map(([name, value]) => `${name}=${value}`);
    const built = await driver.build([...assignments, ...words], workspace, options, onProgress);
    builds.push({ ...built, command: joinCommandLine(words) });
    log.add({ text: built.log, diagnostics: built.diagnostics });
    for (const [name, bytes] of built.outputs) workspace.write(name, bytes);
    if (built.executable !== undefined) {
      const executable = present(built.outputs.get(built.executable));
      linked = { name: built.executable, executable, environment: command.variables, args: [] };
    }
    return built.succeeded;
  };

  log.addDiagnostics(diagnostics);
  let succeeded = diagnostics.every(({ severity }) => severity !== 'error');
  try {
    if (succeeded && commands.every(({ kind }) => kind === 'other')) {
      throw errorAt('command-line', "there is no compiler command, such as 'icpx -fsycl main.cpp'");
    }
    for (const command of commands) {
      const messages = new Messages('command-line');
      succeeded &&= await carryOut(command, messages);
      log.addDiagnostics(messages.diagnostics);
    }
  } catch (error) {
    log.addDiagnostics(diagnosticsOf(error));
    succeeded = false;
  }
  return {
    succeeded,
    diagnostics: log.diagnostics,
    log: log.text,
    graph: builds.at(-1)?.graph ?? [],
    outputs: workspace.outputs,
    frontEndPasses: builds.reduce((sum, { frontEndPasses }) => sum + frontEndPasses, 0),
    ms: performance.now() - start,
    builds,
    program: succeeded ? (named ?? linked) : undefined,
  };
}

const SELECTION_VARIABLE = /^(ONEAPI|SYCL)_/;

/** Undefined for a tool of the machine that the commands came from. */
function findProgram(
  { words: [typed = '', ...args], variables, inputFile }: ScriptCommand,
  linked: ScriptProgram | undefined,
  workspace: Workspace,
  messages: Messages,
): ScriptProgram | undefined {
  const name = linked && isWindowsName(typed, linked.name) ? linked.name : workspace.locate(typed, messages);
  const executable = workspace.readNamed(name);
  if (!executable) {
    if (linked && !typed.startsWith('/')) {
      throw errorAt('input', `${typed}: No such file or directory; the program that was linked is '${linked.name}'`);
    }
    messages.add('note', `'${typed}' is left out: no command has built it`);
    return undefined;
  }
  if (!isExecutable(executable, name)) throw errorAt('input', `${typed} is not a program that syclpad has linked`);
  const input = inputFile === undefined ? undefined : workspace.readNamed(workspace.locate(inputFile, messages));
  if (inputFile !== undefined && !input) throw errorAt('input', `${inputFile}: No such file or directory`);
  for (const variable of Object.keys(linked?.environment ?? {})) {
    if (SELECTION_VARIABLE.test(variable) && !(variable in variables)) {
      messages.add('note', `${variable} was set for the compiler, and is not set for ${typed}`);
    }
  }
  return { name: typed, executable, environment: variables, args, input };
}

/** There, a program has `.exe` whether or not it is typed, and none is called `a.out`. */
function isWindowsName(typed: string, linked: string): boolean {
  const [ran, built] = [typed, linked].map((name) => fileNameOf(name).replace(/\.exe$/, ''));
  return typed.endsWith('.exe') !== linked.endsWith('.exe') && (ran === built || built === 'a.out');
}
