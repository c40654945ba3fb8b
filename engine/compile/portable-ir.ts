import { parseModule } from '../ir/parse.ts';
import { printModule } from '../ir/print.ts';
import type { IrFunction } from '../ir/ir.ts';
import type { KernelProgram } from '../ir/kernel.ts';
import { SOFT_DOUBLE_PREFIX } from '../ir/passes/soften-doubles.ts';
import { SOFT_FMA, usesFloatFma } from '../ir/passes/soften-fma.ts';
import { printOutline, reachableSymbols } from '../ir/text/outline.ts';
import type { Toolchain } from '../toolchain/toolchain.ts';
import type { CompileContext } from './context.ts';
import { deviceLibraryOf } from './device-library.ts';

/** Kernel IR with all that any device needs to generate code from it, where there is no compiler. */
export function portableIr(context: CompileContext, { module, kernels }: KernelProgram): Promise<string> {
  const usesDouble = kernels.some(({ aspects }) => aspects.includes('fp64'));
  const usesFma = module.functions.some(usesFloatFma);
  const isNeeded = (name: string): boolean =>
    name.startsWith(SOFT_DOUBLE_PREFIX) ? usesDouble : name === SOFT_FMA && usesFma;
  const support = usesDouble || usesFma ? libraryFunctions(context.toolchain, isNeeded) : [];
  // The maths library may have brought its own, optimised, copy of one.
  const names = new Set(module.functions.map(({ name }) => name));
  return Promise.resolve(
    printModule({ functions: [...module.functions, ...support.filter(({ name }) => !names.has(name))] }),
  );
}

function libraryFunctions(toolchain: Toolchain, isNeeded: (name: string) => boolean): IrFunction[] {
  const library = deviceLibraryOf(toolchain);
  const roots = [...library.symbols.keys()].filter(isNeeded);
  return parseModule(
    printOutline({ ...library, symbols: reachableSymbols(roots, (name) => library.symbols.get(name)) }),
  ).functions;
}
