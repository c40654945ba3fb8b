/** The programs that a pasted command may start with, and what their arguments mean to DPC++'s driver. */
import { fileNameOf } from '../../toolchain/files.ts';
import { translateAdaptiveCpp } from './adaptive-cpp.ts';
import type { Messages } from './messages.ts';
import { translateWindowsFlags } from './windows-flags.ts';

export interface CompilerCall {
  readonly program: string;
  readonly args: readonly string[];
  readonly variables: ReadonlyMap<string, string>;
  readonly messages: Messages;
}

interface Compiler {
  readonly names: RegExp;
  /** Whether `-fsycl` means anything to it. */
  readonly knowsSycl: boolean;
  translate(call: CompilerCall): readonly string[];
}

export const COMMON_COMPILERS = ['clang++', 'clang', 'icpx', 'icx', 'dpcpp', 'acpp', 'syclcc', 'g++'];

const COMPILERS: readonly Compiler[] = [
  { names: /^(clang(\+\+)?|icp?x|icx-cc|c\+\+|cc|CC)$/, knowsSycl: true, translate: ({ args }) => args },
  { names: /^dpcpp$/, knowsSycl: true, translate: ({ args }) => ['-fsycl', ...args] },
  {
    names: /^(mpi(i?c(xx|c|\+\+|px|pc|x))|\$\{?(CXX|CC|DPCPP|SYCL_?CXX)\}?)$/,
    knowsSycl: true,
    translate: assumeClang,
  },
  { names: /^(acpp|syclcc(-clang)?)$/, knowsSycl: true, translate: translateAdaptiveCpp },
  { names: /^(clang|icx|dpcpp)-cl$/, knowsSycl: true, translate: translateWindowsFlags },
  { names: /^(\w+-linux-gnu-)?(g\+\+|gcc)$/, knowsSycl: false, translate: translateGcc },
  { names: /^ld(\.(lld|gold|bfd))?$/, knowsSycl: false, translate: translateLinker },
  { names: /^(compute\+\+|nvcc|nvc\+\+|hipcc)$/, knowsSycl: false, translate: refuse },
];

/** A program's name without its folder, version or `.exe`. */
export function programName(word: string): string {
  return fileNameOf(word).replace(/(-\d+(\.\d+)*)?(\.exe)?$/, '');
}

export function findCompiler(word: string): Compiler | undefined {
  const name = programName(word);
  return COMPILERS.find(({ names }) => names.test(name));
}

/** Adds `-fsycl`, unless the command has it, or names a compiler that has no such flag. */
export function withSycl(args: readonly string[]): string[] {
  const at = args.findIndex((word) => !/^[A-Za-z_]\w*=/.test(word));
  const compiler = findCompiler(args[at] ?? '');
  if (compiler?.knowsSycl === false || args.includes('-fsycl')) return [...args];
  return args.toSpliced(Math.max(at, 0) + (compiler ? 1 : 0), 0, '-fsycl');
}

function assumeClang({ program, args, messages }: CompilerCall): readonly string[] {
  messages.add('note', `'${program}' is taken to be DPC++'s clang++`);
  return args;
}

function translateGcc({ program, args, messages }: CompilerCall): readonly string[] {
  const flag = args.find((argument) => argument.startsWith('-fsycl'));
  if (flag === undefined) return args;
  messages.add('error', `${program}: unrecognized command-line option '${flag}'; SYCL needs icpx or clang++`);
  return [];
}

const LINKER_OPTION_WITH_VALUE = /^(-m|-z|-T|-e|-plugin|--?(rpath(-link)?|dynamic-linker|soname))$/;
const START_FILE = /(^|\/)S?crt(1|i|n|begin|end)[ST]?\.o$/;

function translateLinker({ args }: CompilerCall): string[] {
  const rest = [...args];
  const translated: string[] = [];
  for (let argument = rest.shift(); argument !== undefined; argument = rest.shift()) {
    if (LINKER_OPTION_WITH_VALUE.test(argument)) translated.push('-Xlinker', `${argument}=${rest.shift() ?? ''}`);
    else if (/^(-[olL]|[^-])/.test(argument)) translated.push(...(START_FILE.test(argument) ? [] : [argument]));
    else translated.push('-Xlinker', argument);
  }
  return translated;
}

function refuse({ program, messages }: CompilerCall): string[] {
  messages.add('error', `'${program}' commands are not understood: write the command as for clang++ or icpx`);
  return [];
}
