import { removeUnreachableBlocks } from '../control-flow.ts';
import type { IrFunction, Module } from '../ir.ts';
import { cloneFunction, extractFunctions, instructionsOf } from '../rewrite.ts';
import { F32, F64, I1, I16, I32, I64, I8, intType, VOID, type Type } from '../types.ts';
import { expandAtomics } from './expand-atomics.ts';
import { expandBulkMemory } from './expand-bulk-memory.ts';
import { expandIntrinsics } from './expand-intrinsics.ts';
import { halveIntegers } from './halve-integers.ts';
import { inlineCalls } from './inline-calls.ts';
import { normalizeBooleans, normalizeCasts } from './normalize-scalars.ts';
import { useReciprocalRoots } from './reciprocal-roots.ts';
import { isPure } from './remove-dead-code.ts';
import { scalarize } from './scalarize.ts';
import { simplify } from './simplify.ts';
import { SOFT_DOUBLE_PREFIX, softenDoubles } from './soften-doubles.ts';
import { softenFma } from './soften-fma.ts';
import { splitAccesses } from './split-accesses.ts';
import { int64Functions } from './wide-arithmetic.ts';
import { widenIntegers } from './widen-integers.ts';

/** What a target lacks. */
export interface LegalizeOptions {
  /** The kernels to keep. */
  readonly entryPoints: readonly string[];
  /** Doubles become i64, and call the module's copy of `wasm/devicelib/soft_double.hpp`. */
  readonly softenDoubles?: boolean;
  /** `llvm.fma.f32` becomes a call to the module's `fmaf`. */
  readonly softenFma?: boolean;
  /** An i64 is computed as two i32, and is whole only at calls, returns and atomics: see `PairIntrinsic`. */
  readonly splitInt64?: boolean;
  /** No atomic operation has a floating-point type. */
  readonly expandFloatAtomics?: boolean;
  /** The widths at which `fadd` and `fsub` are an exception to that. */
  readonly nativeAtomicAdd?: readonly number[];
  /** An i8 or i16 is only loaded and extended, or truncated and stored. */
  readonly widenNarrowIntegers?: boolean;
  /** What it has: `RECIPROCAL_ROOT`. */
  readonly hasReciprocalRoot?: boolean;
}

const NUMBER_TYPES: readonly Type[] = [VOID, I1, I8, I16, I32, I64, F32, F64];

/**
 * Gives the entry points and what they call, callees first, in the form that back ends take:
 * - Values are i1, i8, i16, i32, i64, f32, f64 or pointers. No pointer crosses a call to a function of the module.
 * - An i1 is a truth value: never in memory, compared, or used in arithmetic.
 * - Accesses are naturally aligned. Atomics have 32 or 64 bits, and none is `nand`.
 * - Of LLVM's intrinsics there are `FLOAT_PRIMITIVES`, and bit counts, minima and maxima of i32 and i64.
 */
export function legalize(module: Module, options: LegalizeOptions): Module {
  const { entryPoints } = options;
  const source = { functions: [...module.functions, ...int64Functions()] };
  const finished = new Map<string, IrFunction>();
  const pureFunctions = new Set<string>();
  const inlined = new Map(source.functions.filter(hasIllegalSignature).map((fn) => [fn.name, fn]));

  // Passes bring in calls of their own, so a function's callees are known only once it is lowered.
  const visit = (name: string): void => {
    const original = source.functions.find((fn) => fn.name === name);
    if (!original && name.startsWith(SOFT_DOUBLE_PREFIX)) throw new Error(`internal error: ${name} is not linked`);
    if (!original || finished.has(name)) return;
    const fn = cloneFunction(original);
    while (calleesOf(fn).some((callee) => inlined.has(callee))) inlineCalls(fn, inlined);
    for (const pass of passesFor(options)) pass(fn);
    calleesOf(fn).forEach(visit);
    simplify(fn, pureFunctions);
    if (computesOnly(fn, pureFunctions)) pureFunctions.add(name);
    finished.set(name, fn);
  };
  entryPoints.forEach(visit);
  return extractFunctions({ functions: [...finished.values()] }, entryPoints);
}

/** The passes that run on each function, in order. Each may use whatever a later one removes. */
export function passesFor(options: LegalizeOptions): ((fn: IrFunction) => void)[] {
  const atomicFloats = options.expandFloatAtomics ? [F32, F64] : options.softenDoubles ? [F64] : [];
  const passes: (((fn: IrFunction) => void) | false | undefined)[] = [
    removeUnreachableBlocks,
    scalarize,
    normalizeCasts,
    expandBulkMemory,
    (fn) => expandAtomics(fn, atomicFloats, options.nativeAtomicAdd),
    expandIntrinsics,
    splitAccesses,
    (fn) => widenIntegers(fn, [I8, I16]),
    halveBeyond64,
    options.softenDoubles && softenDoubles,
    options.softenFma && softenFma,
    options.splitInt64 && ((fn) => halveIntegers(fn, I64)),
    options.widenNarrowIntegers && ((fn) => widenIntegers(fn, [])),
    normalizeBooleans,
    options.hasReciprocalRoot && useReciprocalRoots,
  ];
  return passes.filter((pass) => typeof pass === 'function');
}

function halveBeyond64(fn: IrFunction): void {
  const values = instructionsOf(fn).flatMap(({ result, operands }) => (result ? [result, ...operands] : operands));
  const widest = values.reduce((bits, { type }) => (type.kind === 'int' ? Math.max(bits, type.bits) : bits), 0);
  for (let bits = widest; bits > 64; bits /= 2) halveIntegers(fn, intType(bits));
}

function hasIllegalSignature({ parameters, returnType }: IrFunction): boolean {
  return ![returnType, ...parameters.map(({ type }) => type)].every((type) => NUMBER_TYPES.includes(type));
}

function calleesOf(fn: IrFunction): string[] {
  return [
    ...new Set(instructionsOf(fn).flatMap((instruction) => (instruction.op === 'call' ? instruction.callee : []))),
  ];
}

function computesOnly(fn: IrFunction, pureFunctions: ReadonlySet<string>): boolean {
  return instructionsOf(fn).every(
    (each) => ['phi', 'br', 'switch', 'ret', 'unreachable'].includes(each.op) || isPure(each, pureFunctions),
  );
}
