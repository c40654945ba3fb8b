import { parseModule } from '../ir/parse.ts';
import { printModule } from '../ir/print.ts';
import type { IrFunction } from '../ir/ir.ts';
import type { KernelProgram } from '../ir/kernel.ts';
import { SOFT_DOUBLE_PREFIX } from '../ir/passes/soften-doubles.ts';
import { SOFT_FMA, usesFloatFma } from '../ir/passes/soften-fma.ts';
import { cloneFunction, instructionsOf } from '../ir/rewrite.ts';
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
  return Promise.resolve(printModule({ functions: [...renamedApartFrom(support, module.functions), ...support] }));
}

/** The maths library may have brought its own copy of a function, which the optimiser fitted to its callers there. */
function renamedApartFrom(others: readonly IrFunction[], functions: readonly IrFunction[]): IrFunction[] {
  const clashes = new Set(functions.map(({ name }) => name).filter((name) => others.some((fn) => fn.name === name)));
  const renamed = (name: string): string => (clashes.has(name) ? `${name}_optimized` : name);
  return functions.map((original) => {
    const fn = { ...cloneFunction(original), name: renamed(original.name) };
    for (const each of instructionsOf(fn)) if (each.op === 'call') each.callee = renamed(each.callee);
    return fn;
  });
}

function libraryFunctions(toolchain: Toolchain, isNeeded: (name: string) => boolean): IrFunction[] {
  const library = deviceLibraryOf(toolchain);
  const roots = [...library.symbols.keys()].filter(isNeeded);
  return parseModule(
    printOutline({ ...library, symbols: reachableSymbols(roots, (name) => library.symbols.get(name)) }),
  ).functions;
}
