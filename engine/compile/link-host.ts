import { isChecked, markedAsChecked } from '../check/abi.ts';
import { errorAt } from '../diagnostic.ts';
import { ENTRY_POINTS, objectSymbols } from '../formats/symbols.ts';
import { SHARED_MEMORY } from '../toolchain/clang-flags.ts';
import { LIBRARY_DIRECTORY, scratchPath } from '../toolchain/layout.ts';
import type { CompileContext } from './context.ts';
import { fail, runForOutput } from './run-tool.ts';

export interface HostObject {
  readonly name: string;
  readonly bytes: Uint8Array;
}

/** With the stack first, an overflow runs below address 0 and traps, and touches no data. */
const STACK = ['--stack-first', '-z', `stack-size=${8 << 20}`, '--export=__stack_pointer'];

/** libhost replaces parts of the libraries after it, and adds to two functions that it cannot replace. */
const LIBRARIES = [
  ...['--whole-archive', '-lhost', '--no-whole-archive'],
  '--wrap=clock_nanosleep',
  '--wrap=_ZNSt3__28ios_base33__set_badbit_and_consider_rethrowEv',
  ...['-lsycl', '-lc++', '-lc++abi', '-lc-printscan-long-double', '-lc'],
  ...['signal', 'process-clocks', 'getpid', 'mman'].map((name) => `-lwasi-emulated-${name}`),
  '-lclang_rt.builtins',
];

const CHECK_LIBRARY = ['--whole-archive', '-lcheck', '--no-whole-archive'];

export async function linkHostProgram(
  context: CompileContext,
  objects: readonly HostObject[],
  check = false,
): Promise<Uint8Array> {
  const problem = whyUnlinkable(objects, check);
  if (problem !== undefined) fail(context, errorAt('link', problem).diagnostics);
  const scratch = Object.fromEntries(
    objects.map(({ name, bytes }, index) => [scratchPath(`${index}/${name.replaceAll('/', '_')}`), bytes]),
  );
  const inputs = [`${LIBRARY_DIRECTORY}/crt1-command.o`, ...Object.keys(scratch)];
  const args = [
    'wasm-ld',
    ...SHARED_MEMORY,
    ...STACK,
    ...inputs,
    `-L${LIBRARY_DIRECTORY}`,
    ...(check ? CHECK_LIBRARY : []),
    ...LIBRARIES,
  ];
  const { bytes } = await runForOutput(context, args, { scratch });
  return check ? markedAsChecked(bytes) : bytes;
}

function whyUnlinkable(objects: readonly HostObject[], check: boolean): string | undefined {
  // The checker would miss what code without probes writes, and take that memory for uninitialised.
  const odd = objects.find(({ bytes }) => isChecked(bytes) !== check);
  if (odd) {
    return `${odd.name} was compiled ${check ? 'without' : 'with'} --check: give that option to every step of the build, or to none`;
  }
  // The C library's reference to `main` is weak, so wasm-ld would link a program that only traps.
  const hasMain = ({ name, bytes }: HostObject): boolean =>
    objectSymbols(bytes, name).defined.some((symbol) => ENTRY_POINTS.includes(symbol));
  if (objects.some(hasMain)) return undefined;
  return "undefined reference to 'main': define it in one of the sources, or compile with -c";
}
