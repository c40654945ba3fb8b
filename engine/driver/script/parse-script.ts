import { DiagnosticError } from '../../diagnostic.ts';
import { present } from '../../expect.ts';
import { COMMON_COMPILERS, findCompiler, programName } from '../command/compilers.ts';
import { didYouMean, Messages } from '../command/messages.ts';
import { leadingAssignments, splitCommands } from '../split-command.ts';
import { BUILD_SYSTEM, type Call, classify, isKnownProgram } from './classify.ts';
import { type Line, READINGS, readLines } from './lines.ts';
import type { Script, ScriptCommand } from './script.ts';
import { jointBetween, mayBeRest } from './wrapped-lines.ts';

export const MOST_SCRIPT_CHARACTERS = 1 << 20;
export const MOST_LINES = 20000;
export const MOST_COMMANDS = 500;
const MOST_VARIABLES = 500;
export const MOST_LINE_CHARACTERS = 1 << 16;
const MOST_WRAPPED_LINES = 1000;

/** The commands of a pasted text: a script, or a terminal's transcript with its prompts and output. Never throws. */
export function parseScript(text: string): Script {
  if (text.length > MOST_SCRIPT_CHARACTERS || text.split(/\r\n?|\n/).length > MOST_LINES) {
    const messages = new Messages('command-line');
    messages.add('error', `the commands have more than ${MOST_SCRIPT_CHARACTERS} characters or ${MOST_LINES} lines`);
    return { commands: [], diagnostics: messages.diagnostics };
  }
  let plain: Script | undefined;
  for (const reading of READINGS) {
    const script = new ScriptReader(readLines(text, reading)).read();
    if (script.commands.some(isBuild)) return script;
    plain ??= script;
  }
  return present(plain);
}

export function isBuild({ kind }: Pick<ScriptCommand, 'kind'>): boolean {
  return kind === 'compile' || kind === 'link';
}

class ScriptReader {
  private readonly commands: ScriptCommand[] = [];
  private readonly variables = new Map<string, string>();
  private readonly messages = new Messages('command-line');
  private readonly unknownLines: Line[] = [];
  /** Where some lines have prompts, the others are mostly output. */
  private readonly isTranscript: boolean;

  constructor(private readonly lines: readonly Line[]) {
    this.isTranscript = lines.some(({ hasPrompt }) => hasPrompt);
  }

  read(): Script {
    for (const line of this.joinWrapped()) {
      this.readLine(line);
      if (this.messages.hasErrors) break;
    }
    this.explainUnknown();
    return { commands: this.commands, diagnostics: this.messages.diagnostics };
  }

  private joinWrapped(): Line[] {
    const joined: Line[] = [];
    let isOpen = false;
    for (const line of this.lines) {
      const last = joined.at(-1);
      const open: Line | undefined =
        isOpen && line.mayContinue && last?.lastNumber === line.number - 1 ? last : undefined;
      const whole: Line | undefined = open && withRest(open, line);
      if (whole) {
        joined[joined.length - 1] = whole;
        isOpen = whole.text.length <= MOST_LINE_CHARACTERS && whole.lastNumber - whole.number < MOST_WRAPPED_LINES;
        continue;
      }
      const call = roughCall(line);
      const isTyped = this.isTyped(line, call);
      if (open && this.isTranscript && !isTyped && mayBeRest(open.text, line.text)) {
        this.messages.add(
          'warning',
          `line ${line.number} is taken for output; if it belongs to the command above, join the two`,
        );
      }
      joined.push(line);
      const [first = ''] = line.text.split(/\s/, 1);
      isOpen = isTyped && (isBuild(call) || call.kind === 'archive' || !!findCompiler(first));
    }
    return joined;
  }

  /** Whether somebody typed the line, or a build system echoed it, as against a program having printed it. */
  private isTyped(line: Line, { kind, words: [program = ''] }: Call): boolean {
    if (line.hasPrompt) return true;
    if (isBuild({ kind })) return findCompiler(program) !== undefined || line.number === this.lines[0]?.number;
    if (kind === 'run') return !this.isTranscript || program.startsWith('./');
    return !this.isTranscript || kind === 'archive' || program === 'export';
  }

  private readLine(line: Line): void {
    const rough = roughCall(line);
    if (!this.isTyped(line, rough)) {
      if (!this.isTranscript) this.unknownLines.push(line);
      return;
    }
    if (line.text.length > MOST_LINE_CHARACTERS) {
      if (rough.kind === 'other') this.unknownLines.push(line);
      else this.messages.add('error', `line ${line.number} has more than ${MOST_LINE_CHARACTERS} characters`);
      return;
    }
    try {
      let before: string | undefined;
      for (const { words, quoted, operator } of splitCommands(line.text, this.variables)) {
        if (before === undefined || before === '&&' || before === ';') this.readCommand(classify(words, quoted), line);
        else if (words.length > 0 && this.commands.at(-1)?.line === line.number) {
          this.messages.add('note', `'${before} ${words.join(' ')}' is left out: there is no shell here`);
        }
        before = operator;
      }
    } catch (error) {
      if (!(error instanceof DiagnosticError)) throw error;
      // Prose and output have apostrophes too.
      if (rough.kind === 'other' && rough.assignments.length === 0 && rough.words[0] !== 'export') {
        this.unknownLines.push(line);
      } else for (const { message } of error.diagnostics) this.messages.add('error', message);
    }
  }

  private readCommand({ kind, words, assignments, inputFile, launcher }: Call, line: Line): void {
    const [program, ...args] = words;
    if (program === undefined || program === ':') return this.assign(assignments);
    if (program === 'export') return this.assign(args.flatMap((word) => leadingAssignments([word])));
    if (program === 'setenv') return this.assign(leadingAssignments([args.join('=')]));
    if (program === 'unset') return args.forEach((name) => this.variables.delete(name));

    if (kind === 'other' && !isKnownProgram(program)) {
      if (this.unknownLines.at(-1) !== line) this.unknownLines.push(line);
      return;
    }
    if (this.commands.length === MOST_COMMANDS) {
      return this.messages.add('error', `there are more than ${MOST_COMMANDS} commands`);
    }
    if (launcher) this.messages.add('note', `'${launcher}' is left out, and its command runs directly`);
    if (kind === 'other') {
      const reason = BUILD_SYSTEM.test(programName(program))
        ? 'only the compiler commands that it prints count'
        : 'it is not needed here';
      this.messages.add('note', `'${shorten(words.join(' '))}' is left out: ${reason}`);
    }
    const variables = Object.fromEntries([...this.variables, ...assignments]);
    this.commands.push({ kind, line: line.number, lastLine: line.lastNumber, words, variables, inputFile });
  }

  private assign(assignments: Call['assignments']): void {
    for (const [name, value] of assignments) this.variables.set(name, value);
    if (this.variables.size > MOST_VARIABLES)
      this.messages.add('error', `more than ${MOST_VARIABLES} variables are set`);
  }

  private explainUnknown(): void {
    const [first, ...others] = this.unknownLines;
    if (!first) return;
    const [program = ''] = roughCall(first).words;
    const more = others.length > 0 ? `, and ${others.length} more,` : '';
    this.messages.add(
      'note',
      `line ${first.number} ('${shorten(first.text)}')${more} ${more ? 'are' : 'is'} left out: syclpad knows no such command` +
        didYouMean(shorten(programName(program)), COMMON_COMPILERS),
    );
  }
}

function withRest(command: Line, next: Line): Line | undefined {
  const joint = jointBetween(command.text, next.text);
  return joint === undefined
    ? undefined
    : { ...command, text: command.text + joint + next.text, lastNumber: next.lastNumber };
}

/** A line's compiler command or, if it has none, its first. It needs no valid quoting, so any line has one. */
function roughCall({ text }: Line): Call {
  const calls = text
    .slice(0, MOST_LINE_CHARACTERS)
    .split(/&&|;/)
    .map((part) => part.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [])
    .map((words) => classify(words.filter((word) => word !== '\\').map((word) => word.replace(/["']/g, ''))));
  return calls.find((call) => isBuild(call) && findCompiler(call.words[0] ?? '')) ?? present(calls[0]);
}

function shorten(text: string): string {
  const line = text.replace(/\s+/g, ' ');
  return line.length > 60 ? `${line.slice(0, 59)}…` : line;
}
