import type { IrFunction, Module } from '../../ir/ir.ts';
import type { KernelInfo } from '../../ir/kernel.ts';
import { emulateShuffles } from '../../ir/passes/emulate-shuffles.ts';
import { legalize } from '../../ir/passes/legalize.ts';
import { simplify } from '../../ir/passes/simplify.ts';
import { cloneFunction, functionNamed } from '../../ir/rewrite.ts';
import { guardRounding } from './lower/guard-rounding.ts';
import { lowerMemory, noMemoryNeeds, type MemoryNeeds } from './lower/memory.ts';
import { lowerWideAtomics } from './lower/wide-atomics.ts';
import { copyWrittenArguments } from './lower/written-arguments.ts';

/** A kernel with only the types and operations that WGSL has: all the work that no launch has a say in. */
export interface PreparedKernel {
  /** With the local memory that its shuffles take. */
  readonly info: KernelInfo;
  readonly fn: IrFunction;
  /** The functions that it calls. */
  readonly library: readonly IrFunction[];
  readonly needs: MemoryNeeds;
}

/** Leaves `module` as it is. `hasExactFma` says that the adapter's `fma` rounds once, which WGSL does not promise. */
export function prepareKernel(module: Module, kernel: KernelInfo, hasExactFma: boolean): PreparedKernel {
  const source = cloneFunction(functionNamed(module, kernel.symbol));
  const info = emulateShuffles(source, kernel);
  lowerWideAtomics(source);
  const legal = legalize(
    { functions: module.functions.map((each) => (each.name === source.name ? source : each)) },
    {
      entryPoints: [source.name],
      softenDoubles: true,
      softenFma: !hasExactFma,
      splitInt64: true,
      expandFloatAtomics: true,
      widenNarrowIntegers: true,
    },
  );
  const fn = functionNamed(legal, source.name);
  copyWrittenArguments(fn, kernel.argumentBytes);
  const needs = noMemoryNeeds();
  for (const each of legal.functions) {
    lowerMemory(each, needs);
    simplify(each);
    guardRounding(each);
  }
  return { info, fn, library: legal.functions.filter((each) => each !== fn), needs };
}
