import { present } from '../../expect.ts';
import { Intrinsic } from '../../ir/intrinsics.ts';
import type { IrFunction, Module, Register } from '../../ir/ir.ts';
import type { KernelInfo } from '../../ir/kernel.ts';
import { emulateFences } from '../../ir/passes/emulate-fences.ts';
import { emulateShuffles } from '../../ir/passes/emulate-shuffles.ts';
import { legalize } from '../../ir/passes/legalize.ts';
import { settleTurns } from '../../ir/passes/settle-turns.ts';
import { simplify } from '../../ir/passes/simplify.ts';
import { unrollLoops } from '../../ir/passes/unroll-loops.ts';
import {
  cloneFunction,
  extractFunctions,
  functionNamed,
  isCallTo,
  operand,
  rewriteInstructions,
} from '../../ir/rewrite.ts';
import { I32 } from '../../ir/types.ts';
import { i32 } from '../../ir/values.ts';
import type { ShaderVariant } from './abi.ts';
import { bitsOf } from './emit/literals.ts';
import { guardRounding } from './lower/guard-rounding.ts';
import { localLayoutLoads } from './lower/local-layout.ts';
import { lowerMemory, noMemoryNeeds, type MemoryNeeds } from './lower/memory.ts';
import { Own } from './lower/operations.ts';
import { usePlainSigns } from './lower/plain-signs.ts';
import { rollDoubleArithmetic } from './lower/roll-doubles.ts';
import { lowerWideAtomics } from './lower/wide-atomics.ts';
import { copyWrittenArguments } from './lower/written-arguments.ts';

/** A kernel with only the types that WGSL has: all the work that no launch has a say in. */
export interface PreparedKernel {
  /** With the local memory that its shuffles take. */
  readonly info: KernelInfo;
  readonly fn: IrFunction;
  readonly layoutLoads: ReadonlyMap<Register, number>;
  /** The functions that it calls, ready for the emitter. */
  readonly library: readonly IrFunction[];
  readonly libraryNeeds: MemoryNeeds;
}

/** Leaves `module` as it is. `hasExactFma` says that the adapter's `fma` rounds once, which WGSL does not promise. */
export function prepareKernel(module: Module, kernel: KernelInfo, hasExactFma: boolean): PreparedKernel {
  const own = extractFunctions(module, [kernel.symbol]);
  const source = functionNamed(own, kernel.symbol);
  settleTurns(source, false);
  const info = emulateShuffles(source, kernel);
  own.functions.forEach(rollDoubleArithmetic);
  lowerWideAtomics(source);
  // Legalisation brings in calls to more of the module's functions.
  const others = module.functions.filter(({ name }) => !own.functions.some((fn) => fn.name === name));
  const legal = legalize(
    { functions: [...own.functions, ...others] },
    {
      entryPoints: [source.name],
      softenDoubles: true,
      softenFma: !hasExactFma,
      splitInt64: true,
      expandFloatAtomics: true,
      widenNarrowIntegers: true,
      hasReciprocalRoot: true,
    },
  );
  const fn = functionNamed(legal, source.name);
  copyWrittenArguments(fn, kernel.argumentBytes);
  emulateFences(fn, (emit) => emit.call(Own.zero, I32));
  const library = legal.functions.filter((each) => each !== fn);
  const libraryNeeds = noMemoryNeeds();
  for (const each of library) finishLowering(each, libraryNeeds);
  return { info, fn, layoutLoads: localLayoutLoads(fn), library, libraryNeeds };
}

/** The indices of the argument words that are worth fixing in a variant. */
export function layoutWords({ layoutLoads }: PreparedKernel): number[] {
  return [...new Set(layoutLoads.values())];
}

/** The kernel with all that the variant says of it folded in, ready for the emitter. */
export function specialize(kernel: PreparedKernel, variant: ShaderVariant): { fn: IrFunction; needs: MemoryNeeds } {
  const fn = cloneFunction(kernel.fn);
  rewriteInstructions(fn, (instruction) => {
    if (isCallTo(instruction, Intrinsic.localSize))
      return i32(present(variant.groupSize[Number(bitsOf(operand(instruction, 0)))]));
    const word = instruction.result && kernel.layoutLoads.get(instruction.result);
    const value = word === undefined ? undefined : variant.fixedArguments.get(word);
    return value === undefined ? undefined : i32(value);
  });
  simplify(fn);
  unrollLoops(fn);
  const needs = structuredClone(kernel.libraryNeeds);
  finishLowering(fn, needs);
  return { fn, needs };
}

function finishLowering(fn: IrFunction, needs: MemoryNeeds): void {
  lowerMemory(fn, needs);
  simplify(fn);
  guardRounding(fn);
  usePlainSigns(fn);
}
