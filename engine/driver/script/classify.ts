/** What the words of one command ask for. */
import { languageOf } from '../../source/file-kinds.ts';
import { findCompiler, programName } from '../command/compilers.ts';
import { leadingAssignments } from '../split-command.ts';
import type { CommandKind } from './script.ts';

export interface Call {
  readonly kind: CommandKind;
  readonly words: readonly string[];
  readonly assignments: readonly (readonly [name: string, value: string])[];
  readonly inputFile?: string;
  /** A debugger, profiler or job launcher that stood in front. */
  readonly launcher?: string;
}

/** These change nothing that a program could notice here. */
const PLAIN_LAUNCHER = /^(env|time|sudo|nice|nohup|exec|command|ccache|sccache|stdbuf)$/;
const LAUNCHER =
  /^(gdb(-oneapi)?|cuda-gdb|lldb|valgrind|[sl]trace|timeout|srun|mpirun|mpiexec|taskset|numactl|perf|nsys|ncu|nvprof|compute-sanitizer|cuda-memcheck|[ou]n[ei]trace)$/;
/** Commands that only prepare or look at a real machine. */
const HOUSEKEEPING =
  /^(cd|pushd|popd|source|\.|module|conda|spack|mkdir|rm|cp|mv|ls|cat|echo|which|set|ldd|nm|strip|objdump|readelf|file|chmod|git|([\w-]+-)?ranlib|sycl-ls|clinfo|nvidia-smi|rocminfo|uname|.*\.(sh|bat))$/;
export const BUILD_SYSTEM = /^(g?make|cmake|ninja|ctest|meson|configure)$/;
const ARCHIVER = /^([\w-]+-)?ar$/;
const NOT_A_PROGRAM = /(\.(sh|py|bat|cpp|h|hpp|o|a|so)|\/configure|\/sycl-ls|\/clinfo)$/;
const REDIRECTION = /^(?:[\d&]?>>?&?|(<))(.*)$/s;

export function isFlag(word: string): boolean {
  return /^(--?[A-Za-z#]|[\u2010-\u2014\u2212]f)[^\s]*$/.test(word);
}

/** Not `a.cpp:12` or `liba.a(a.o)`, as messages have them; but `a (1).cpp`, as a browser names a second download. */
export function isInputFile(word: string): boolean {
  return (
    !/[:()]/.test(word.replace(/^[A-Z]:\/|\([\w ]{1,20}\)/gi, '')) &&
    (languageOf(word) !== undefined || /\.(o|obj|a)$/.test(word))
  );
}

/** Whether syclpad carries such a command out, or knows that it need not. */
export function isKnownProgram(word: string): boolean {
  const name = programName(word);
  const names = [HOUSEKEEPING, BUILD_SYSTEM, PLAIN_LAUNCHER, LAUNCHER, ARCHIVER, /^(export|setenv|unset)$/];
  return findCompiler(word) !== undefined || names.some((known) => known.test(name));
}

export function startsCommand(line: string): boolean {
  const [first = ''] = line.trim().split(/\s/, 1);
  return /^(\.[/\\]|(ONEAPI|SYCL)_\w+=|\[\d+[/%]|#)/.test(first) || isKnownProgram(first);
}

export function classify(typed: readonly string[], quoted: ReadonlySet<number> = new Set()): Call {
  const { words: all, inputFile } = withoutRedirections(typed, quoted);
  const assignments: [string, string][] = [];
  let launcher: string | undefined;
  let isLaunched = false;
  let start = 0;
  for (const word of all) {
    const [assignment] = leadingAssignments([word]);
    const name = programName(word);
    if (assignment) assignments.push(assignment);
    else if (LAUNCHER.test(name) || PLAIN_LAUNCHER.test(name)) {
      isLaunched = true;
      if (LAUNCHER.test(name)) launcher ??= name;
    } else if (!isLaunched || !/^(-.*|\d+[smh]?|profile|record|stat|run)$/.test(word)) break;
    start++;
  }
  const words = all.slice(start);
  return { kind: kindOf(words), words, assignments, inputFile, launcher };
}

function withoutRedirections(
  typed: readonly string[],
  quoted: ReadonlySet<number>,
): { words: string[]; inputFile?: string } {
  const words: string[] = [];
  let inputFile: string | undefined;
  for (let index = 0; index < typed.length; index++) {
    const word = typed[index] ?? '';
    const [redirection, isInput, joined] = REDIRECTION.exec(word) ?? [];
    if (redirection === undefined || quoted.has(index)) {
      if (word !== '&' || quoted.has(index)) words.push(word);
      continue;
    }
    const file = joined === '' ? typed[++index] : joined;
    if (isInput) inputFile = file;
  }
  return { words, inputFile };
}

function kindOf([program = '', ...args]: readonly string[]): CommandKind {
  const building = [program, ...args].some((word) => languageOf(word) !== undefined) ? 'compile' : 'link';
  if (findCompiler(program)) {
    // A compiler also names itself in what it prints: its version, and the jobs that it starts.
    const isOutput = args.some((word) => /^(-cc1(as)?|--eh-frame-hdr|--?(version|help))$/.test(word));
    return !isOutput && args.some((word) => isInputFile(word) || (isFlag(word) && word !== '-v')) ? building : 'other';
  }
  if (ARCHIVER.test(programName(program))) return args.some((word) => /\.(a|lib)$/.test(word)) ? 'archive' : 'other';
  if (isFlag(program) || isInputFile(program)) return building;
  const isProgram = /^(\.\/[^:]+|[\p{L}\p{M}\w.~$/{}+-]+)$/u.test(program) && /\/[^/]+$|\.(out|exe|x)$/.test(program);
  return isProgram && !NOT_A_PROGRAM.test(program) ? 'run' : 'other';
}
