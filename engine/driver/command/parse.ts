import type { Diagnostic } from '../../diagnostic.ts';
import { isHeaderName, languageOf } from '../../source/file-kinds.ts';
import { leadingAssignments } from '../split-command.ts';
import type { Command, Goal } from './command.ts';
import { findCompiler, programName } from './compilers.ts';
import { Draft, type Option } from './draft.ts';
import { INERT_OPTIONS } from './inert-options.ts';
import { didYouMean, whyOdd } from './messages.ts';
import { OPTIONS } from './options.ts';
import { resolveTargets } from './resolve-targets.ts';

export interface ParsedCommand {
  /** Absent when a diagnostic is an error. */
  readonly command?: Command;
  readonly diagnostics: readonly Diagnostic[];
}

const SHELL_OPERATOR = /^(&&|\|\||[;|]|\d?>.*|<.*)$/;
/** When several are asked for, the one that stops first wins. */
const GOALS: readonly Goal[] = ['syntax', 'device-ir', 'object', 'device-link'];
/** Planning takes time in proportion to their square. */
export const MOST_INPUTS = 1000;

interface Spelling {
  readonly name: string;
  readonly mark: string;
  readonly option: Option;
}

/** Longest first, so that `-Wl,` wins over `-W`. */
const SPELLINGS: readonly Spelling[] = [...OPTIONS, ...INERT_OPTIONS]
  .flatMap((option) =>
    option.names.map((marked) => {
      const mark = /(\*_|[*_]|(?<!\+)\+)$/.exec(marked)?.[0] ?? '';
      return { name: marked.slice(0, marked.length - mark.length), mark, option };
    }),
  )
  .sort((a, b) => b.name.length - a.name.length);

/** `args` may start with variable assignments and the compiler's name, as a pasted command does. */
export function parseCommand(args: readonly string[]): ParsedCommand {
  const draft = new Draft();
  const rest = driverArguments(args, draft);
  for (let argument = rest.shift(); argument !== undefined; argument = rest.shift()) {
    if (SHELL_OPERATOR.test(argument)) {
      draft.messages.add('error', `'${argument}' needs a shell: give one compiler command, without redirections`);
      break;
    }
    // A shell splits no word at such a space, and a flag with a joined value would swallow the next one.
    if (/^-\S*[\u00a0\u202f]-/.test(argument))
      draft.messages.add('error', `'${argument}' is one argument${whyOdd(argument)}`);
    else if (argument.startsWith('-')) readOption(draft, argument, rest);
    else addInput(draft, argument);
  }
  const command = finish(draft);
  return { ...(!draft.messages.hasErrors && { command }), diagnostics: draft.messages.diagnostics };
}

/** The arguments without what stands in front of them, and as DPC++'s driver would be given them. */
function driverArguments(args: readonly string[], { messages }: Draft): string[] {
  const assignments = leadingAssignments(args);
  for (const [name] of assignments) {
    if (/^(CPATH|C(PLUS)?_INCLUDE_PATH|LIBRARY_PATH)$/.test(name)) {
      messages.add('warning', `${name} is ignored: name folders with -I and -L`);
    }
  }
  const words = args.slice(assignments.length);
  const [first = '', ...rest] = words;
  const call = { program: programName(first), args: rest, variables: new Map(assignments), messages };
  return [...(findCompiler(first)?.translate(call) ?? words)];
}

/** Undefined for a word that is no option of the driver's. */
export function shapeOfOption(word: string): 'whole' | 'needs a value' | undefined {
  const found = spellingOf(word);
  return found && (takesNext(found, word) ? 'needs a value' : 'whole');
}

export function readOption(draft: Draft, argument: string, rest: string[]): void {
  const found = spellingOf(argument);
  if (!found) {
    const hint = whyOdd(argument) || (draft.suggestionsLeft-- > 0 ? suggestOption(argument) : '');
    draft.messages.add('error', `unknown argument '${argument}'${hint}`);
    return;
  }
  const joined = argument.slice(found.name.length);
  if (!takesNext(found, argument)) {
    found.option.apply(draft, { value: joined, qualifier: '', spelling: argument });
    return;
  }
  const value = rest.shift();
  if (value === undefined) draft.messages.add('error', `argument to '${argument}' is missing`);
  else found.option.apply(draft, { value, qualifier: joined, spelling: `${argument} ${value}` });
}

function spellingOf(argument: string): Spelling | undefined {
  return SPELLINGS.find(({ name, mark }) => argument.startsWith(name) && (argument === name || /[*+]/.test(mark)));
}

function takesNext({ name, mark }: Spelling, argument: string): boolean {
  return mark.endsWith('_') || (mark === '+' && argument === name);
}

/** Only the part up to `=` is compared, and the suggestion keeps the rest. */
function suggestOption(argument: string): string {
  const [, name = '', value = ''] = /^([^=]*=?)([^]*)$/.exec(argument) ?? [];
  const names = SPELLINGS.map((spelling) => spelling.name).filter((known) => !value || known.endsWith('='));
  return didYouMean(name, names).replace(/'\?$/, (end) => value + end);
}

function addInput(draft: Draft, name: string): void {
  const language = draft.language ?? languageOf(name);
  if (language) draft.inputs.push({ kind: 'source', name, language });
  else if (isHeaderName(name)) draft.messages.add('note', `'${name}' is a header: it is compiled where it is included`);
  else if (/^[\u2010-\u2014\u2212]/.test(name))
    draft.messages.add('error', `'${name}' starts with a typographic dash: type '-'`);
  else draft.addLinkerInput('file', name);
}

function finish(draft: Draft): Command {
  const { settings, messages } = draft;
  const goal = GOALS.find((candidate) => draft.goals.has(candidate)) ?? 'executable';
  const targets = settings.sycl ? resolveTargets(draft.targets, settings.newDriver, messages) : [];
  for (const flag of settings.sycl ? [] : draft.syclFlags) {
    messages.add('error', `'${flag}' must be used in conjunction with '-fsycl' to enable offloading`);
  }

  if (draft.inputs.length > MOST_INPUTS) messages.add('error', `the command has more than ${MOST_INPUTS} inputs`);

  const links = goal === 'executable' || goal === 'device-link';
  const inputs = draft.inputs.filter(({ kind }) => links || kind === 'source');
  for (const { kind, name } of links ? [] : draft.inputs) {
    if (kind === 'file') messages.add('warning', `${name}: 'linker' input unused`);
  }
  if (!messages.hasErrors && !inputs.some(({ kind }) => kind === 'source' || kind === 'file')) {
    messages.add('error', 'no input files');
  }
  for (const input of goal === 'device-ir' ? inputs : []) {
    if (input.kind === 'source' && input.language === 'c')
      messages.add('error', `${input.name} is C, which has no device code`);
  }
  if (settings.dumpFolder !== undefined && !links) {
    messages.add('warning', "'-fsycl-dump-device-code' is unused: images are made by the link");
  }
  const outputCount = links ? 1 : inputs.length * (goal === 'device-ir' ? targets.length : 1);
  if (settings.output !== undefined && outputCount > 1) {
    messages.add('error', 'cannot specify -o when generating multiple output files');
  }
  return { ...settings, goal, inputs, targets };
}
