/** The commands in an issue: typed at a prompt, quoted in a sentence, or echoed by make, ninja or lit. */
import { parseScript } from '../../driver/script/parse-script.ts';
import type { ScriptCommand } from '../../driver/script/script.ts';
import { fromWindowsShell } from '../../driver/script/windows-shells.ts';
import { jointBetween, mendColumns } from '../../driver/script/wrapped-lines.ts';
import { withoutPrompt } from '../../driver/split-command.ts';
import { resolvePath } from '../../toolchain/files.ts';
import type { Line } from './lines.ts';
import { litCommand, type LitContext, substitute } from './lit.ts';

export interface FoundCommand extends ScriptCommand {
  /** The folder that it ran in, as far as the log tells. */
  readonly folder: string;
}

const MOST_COMMANDS = 1000;
const LONGEST_LINE = 20_000;
const MOST_SETTINGS = 40;

const ASSIGNMENTS = String.raw`(?:env )?(?:[A-Z_]{1,40}=\S{1,200} +){0,6}`;
const COMPILER = String.raw`"?(?:[\w.~$/{}<>:+-]{0,300}/)?(?:clang\+\+|clang|icpx|icx|dpcpp|acpp|syclcc|[cg]\+\+|\$\{?CXX\}?)(?:-cl|-\d+)?(?:\.exe)?"?`;
const PROGRAM = String.raw`\./[\w./+-]+`;
/** After a sentence's first words, or a prompt of an unknown form. */
const EMBEDDED = new RegExp(String.raw`(?<=^|[\s(])${ASSIGNMENTS}(?:${COMPILER} +["']?[-\w./]|${PROGRAM})`);
const OPENING = new RegExp(
  String.raw`^(?:(?:cd|export|unset|setenv|time|env|ccache) |: &&|[A-Za-z_]\w*=|"?(?:\S*/)?(?:llvm-)?ar"? |"?[.~]?/\S|${COMPILER} )`,
);
const SETTING = /^(?:(?:export|setenv|unset) .*|[A-Za-z_]\w*=(?:"[^"]*"|'[^']*'|\S*))$/;
const PROGRESS = /^\s*\[ *\d+(?:\/\d+|%)\] /;

export function findCommands(lines: readonly Line[], lit: LitContext, notes: Set<string>): FoundCommand[] {
  const commands: FoundCommand[] = [];
  const settings: string[] = [];
  const unknown = new Set<string>();
  const makefile = new Makefile();
  let folder = '/';
  let attempts = 0;
  for (const { number, text, fence } of joinContinued(lines)) {
    folder = /Entering directory [`'‘](\/[^'’]*)/.exec(text)?.[1] ?? folder;
    const echoed = litCommand(text);
    for (const typed of echoed === undefined
      ? candidatesIn(makefile.expand(text), fence !== undefined)
      : [substitute(echoed, lit, unknown)]) {
      if (++attempts > MOST_COMMANDS) break;
      if (SETTING.test(typed)) {
        if (typed.length < 500 && settings.push(typed) > MOST_SETTINGS) settings.shift();
        continue;
      }
      let own = folder;
      for (const command of parseScript([...settings, typed].map((line) => `$ ${line}`).join('\n')).commands) {
        if (command.words[0] === 'cd') own = resolvePath(own, command.words[1] ?? '.');
        else if (command.kind !== 'other') commands.push({ ...command, line: number, lastLine: number, folder: own });
      }
      // make starts a new shell for each line, and a person does not.
      if (!typed.includes('&&')) folder = own;
      if (/^export .*(;|&&)/.test(typed)) settings.push(typed.replace(/(;|&&).*/, '').trimEnd());
    }
  }
  if (attempts > MOST_COMMANDS) notes.add(`Only the first ${MOST_COMMANDS} commands are read.`);
  if (unknown.size > 0)
    notes.add(`These lit substitutions are not known, and are left out: ${[...unknown].slice(0, 8).join(', ')}`);
  return commands;
}

function candidatesIn(text: string, isFenced: boolean): string[] {
  const spans = Array.from(text.matchAll(/`([^`]+)`/g), ([, span = '']) => withoutPrompt(span).trim());
  const quoted = spans.filter((span) => OPENING.test(span) && !span.includes('\n'));
  const line = fromWindowsShell(withoutPrompt(text.replace(PROGRESS, '').replace(/^\s*([-*]|\d\.) /, '')).trim());
  const mayBeProse = !isFenced && line === text && /^(clang|icp?x|dpcpp)[^&|;]*$/.test(line);
  if (OPENING.test(line) && !mayBeProse) return [line.replace(/^: && | && :$/g, '')];
  // In a sentence, a variable is only spoken of.
  if (spans.length > 0) return quoted.filter((span) => !/^[A-Za-z_]\w*=\S*$/.test(span));
  const start = /: (error|warning|note)|^(#\d+ |Building |Linking )/.test(line)
    ? -1
    : line.slice(0, 600).search(EMBEDDED);
  return start < 0 ? [] : [untilProse(line.slice(start))];
}

/** "clang++ -fsycl a.cpp and then it fails" ends before "and". */
function untilProse(command: string): string {
  const words = command.replace(/[.,:)]$/, '').split(/ +/);
  const isArgument = (word: string, index: number): boolean =>
    index === 0 ||
    !/^[(A-Za-z][a-z']*[,.:]?$/.test(word) ||
    /^(icp?x|dpcpp|clang|acpp)$/.test(word) ||
    /^-([oIDLlx]|Xs\S*|device)$/.test(words[index - 1]?.replace(/^"/, '') ?? '');
  const end = words.findIndex((word, index) => !isArgument(word, index));
  return words
    .slice(0, end < 0 ? undefined : end)
    .join(' ')
    .replace(/[.,]$/, '');
}

/** Joins lines that end in a backslash, and those of a command that a narrow window has wrapped. */
function joinContinued(lines: readonly Line[]): Line[] {
  const joined: Line[] = [];
  const mended = mendColumns(lines.map(({ text }) => text));
  for (const [index, line] of lines.entries()) {
    const last = joined.at(-1);
    const text = mended[index]?.slice(0, LONGEST_LINE).trim() ?? '';
    const above = lines[index - 1]?.text ?? '';
    const isOpen =
      last !== undefined && last.fence === line.fence && last.text.length < LONGEST_LINE && above.trim() !== '';
    const isCommand = isOpen && text !== '' && / -(fsycl|[ocO])/.test(last.text) && !last.text.includes('`');
    const joint = isCommand ? jointBetween(last.text, text) : undefined;
    if (isOpen && last.text.endsWith('\\')) {
      joined[joined.length - 1] = { ...last, text: `${last.text.slice(0, -1)} ${litCommand(text) ?? text}` };
    } else if (last && joint !== undefined) joined[joined.length - 1] = { ...last, text: last.text + joint + text };
    else if (text !== '') joined.push({ ...line, text });
  }
  return joined;
}

/** As much of make as the few lines in a report need: variables, and the names in a rule. */
class Makefile {
  private readonly variables = new Map([['CXX', 'clang++']]);

  expand(text: string): string {
    const [, name, operator, value = ''] = /^([A-Z_]\w*) *([:?+]?=) *(.*)/.exec(text) ?? [];
    const [, target, needs = ''] = /^([\w.$()/-]+) *: *([\w.$()/ -]*)$/.exec(text.slice(0, 300)) ?? [];
    if (name !== undefined)
      this.variables.set(
        name,
        `${operator === '+=' ? (this.variables.get(name) ?? '') : ''} ${this.fill(value)}`.trim().slice(0, 2000),
      );
    if (target !== undefined) {
      const names = this.fill(needs);
      this.variables.set('@', this.fill(target)).set('^', names).set('<', names.replace(/ .*/, ''));
    }
    return text.startsWith('$(') || /\$[@^<]/.test(text) ? this.fill(text) : text;
  }

  private fill(text: string): string {
    const filled = text
      .slice(0, 2000)
      .replace(
        /\$(?:\((\w+)\)|([@^<]))/g,
        (_, name: string | undefined, mark: string) => this.variables.get(name ?? mark) ?? '',
      );
    return filled.slice(0, LONGEST_LINE);
  }
}
