/** The host device's back end: it wraps each kernel in loops over its work-items, and LLVM does the rest. */
import type { KernelProgram } from '../../ir/kernel.ts';
import { DEVICE_ATTRIBUTES, printModule } from '../../ir/print.ts';
import { extractFunctions, functionNamed } from '../../ir/rewrite.ts';
import { expandFloats } from './expand-floats.ts';
import { passConstantsToLibrary } from './work-item.ts';
import { KernelWrapper } from './wrap-kernel.ts';

/**
 * LLVM IR for the module that `abi.ts` describes. With `inTurn`, each work-item runs alone from one barrier to its next,
 * and its atomic operations stay as they are.
 */
export function generateHostKernels({ module, kernels }: KernelProgram, { inTurn = false } = {}): string {
  const symbols = kernels.map(({ symbol }) => symbol);
  const copy = extractFunctions(module, symbols);
  const library = copy.functions.filter(({ name }) => !symbols.includes(name));
  const libraryNames = new Set(library.map(({ name }) => name));
  copy.functions.forEach(expandFloats);
  for (const fn of library) passConstantsToLibrary(fn, libraryNames);

  const functions = [
    ...library.map((fn) => ({ fn, linkage: 'internal', function: DEVICE_ATTRIBUTES })),
    ...kernels.flatMap((kernel) =>
      new KernelWrapper(kernel, libraryNames, inTurn).wrap(functionNamed(copy, kernel.symbol)),
    ),
  ];
  return printModule(
    { functions: functions.map(({ fn }) => fn) },
    { attributes: new Map(functions.map((each) => [each.fn.name, each])) },
  );
}
