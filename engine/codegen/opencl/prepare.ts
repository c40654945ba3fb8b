/** What OpenCL C and SPIR-V share: kernel IR in the terms of an OpenCL device. */
import { present } from '../../expect.ts';
import { pointerIndexOf } from '../../ir/analysis/accesses.ts';
import type { AddressSpace } from '../../ir/analysis/pointer-origins.ts';
import { axisOf, Intrinsic, llvmIntrinsicName, WatchIntrinsic } from '../../ir/intrinsics.ts';
import type { AtomicOrdering, Instruction, InstructionOf, IrFunction, Module, Register, Value } from '../../ir/ir.ts';
import { lowerInstructions, type Emitter } from '../../ir/passes/emitter.ts';
import { emulateFences } from '../../ir/passes/emulate-fences.ts';
import { queryAxis } from '../../ir/passes/local-scratch.ts';
import { makeReducible } from '../../ir/passes/make-reducible.ts';
import { removeDeadCode } from '../../ir/passes/remove-dead-code.ts';
import type { KernelInfo } from '../../ir/kernel.ts';
import { definitionsOf, instructionsOf, isCallTo, operand } from '../../ir/rewrite.ts';
import { I32 } from '../../ir/types.ts';
import { i32 } from '../../ir/values.ts';
import { hasFlatGroups, type LaunchBlock } from '../native/abi.ts';
import { WINDOW_START, type ResolvedFunction } from '../native/address-spaces.ts';
import { prepareNativeProgram } from '../native/prepare.ts';

/** Gives `LaunchBlock.heapStart`. */
const HEAP_START = '__syclpad_heap_start';
/** Gives `LaunchBlock.one`. */
const ONE = '__syclpad_one';
/** Gives a side of `LaunchBlock.localSize`. */
const GROUP_SIDE = '__syclpad_group_side';

/** The intrinsics that read the launch block. The driver's own global size is rounded up to whole groups. */
export const LAUNCH_QUERIES: Readonly<Record<string, keyof typeof LaunchBlock>> = {
  [Intrinsic.globalSize]: 'globalSize',
  [Intrinsic.constants]: 'constants',
  [Intrinsic.messages]: 'messages',
  [WatchIntrinsic.markAddress]: 'markAddress',
  [HEAP_START]: 'heapStart',
  [ONE]: 'one',
  [GROUP_SIDE]: 'localSize',
};

/**
 * Its control flow is reducible and it has no `cttz`. A pointer is used as the i32 that it is, with no cast, and each
 * access takes an offset into its address space.
 */
export interface OpenClFunction extends ResolvedFunction {
  /** A plain identifier, clear of OpenCL's own names. */
  readonly symbol: string;
  readonly kernel?: KernelInfo;
  /**
   * It has no use for the driver's sub-groups, and must hint that it is in vectors already. Otherwise Intel's CPU driver
   * makes vectors of its work-items, and takes minutes over that or crashes.
   */
  readonly isInRounds?: boolean;
  /** Whether a call to it passes on the heap and the launch block, after its own parameters. */
  readonly takesHeap: boolean;
}

/** By the names that calls use, callees first. */
export type OpenClProgram = ReadonlyMap<string, OpenClFunction>;

export type MemoryAccess = InstructionOf<'load' | 'store' | 'atomicrmw' | 'cmpxchg'>;

export interface OpenClOptions {
  /** For a device without `cl_khr_fp64`. The module must be portable IR, which holds the functions for it. */
  readonly softenDoubles: boolean;
}

interface Dialect {
  readonly hasSubGroupsFor: (fn: IrFunction) => boolean;
  /** OpenCL C 1.2, whose fences hold only within a work-group. It is all that NVIDIA's driver takes, which has faults. */
  readonly isSource: boolean;
}

export function prepareOpenClProgram(
  module: Module,
  kernels: readonly KernelInfo[],
  { softenDoubles, hasSubGroupsFor, isSource }: OpenClOptions & Dialect,
): OpenClProgram {
  const native = prepareNativeProgram(module, kernels, {
    // At a divergent barrier, a CPU's driver sends the whole group one way, or hangs.
    needsRounds: ({ mayDiverge, usesSubGroups }, fn) => mayDiverge === true || (usesSubGroups && !hasSubGroupsFor(fn)),
    pinsAccessesInRounds: isSource,
    refine: isSource ? (kernel) => emulateFences(kernel, hiddenZero) : undefined,
    legalization: { softenDoubles, widenNarrowIntegers: true, expandFloatAtomics: true },
  });
  const program = new Map<string, OpenClFunction>();
  const add = (resolved: ResolvedFunction, symbol: string, kernel?: KernelInfo): void => {
    if (kernel && hasFlatGroups(kernel)) unflattenGroups(resolved.fn);
    if (isSource) hideNegations(resolved.fn);
    lower(resolved);
    const takesHeap = instructionsOf(resolved.fn).some(
      (each) => each.op === 'call' && (each.callee in LAUNCH_QUERIES || program.get(each.callee)?.takesHeap),
    );
    program.set(resolved.fn.name, { ...resolved, symbol, kernel, takesHeap });
  };
  native.library.forEach((each, index) => add(each, `f${index}_${each.fn.name.replace(/\W/g, '_')}`));
  for (const each of native.kernels) add(each, each.info.symbol, each.info);
  return program;
}

function unflattenGroups(fn: IrFunction): void {
  lowerInstructions(fn, (instruction, emit) => {
    const side = (axis: number): Value => queryAxis(emit, GROUP_SIDE, axis);
    if (isCallTo(instruction, Intrinsic.localSize)) return side(axisOf(instruction));
    if (!isCallTo(instruction, Intrinsic.localId)) return undefined;
    let id = queryAxis(emit, Intrinsic.localId, 0);
    for (let inner = 0; inner < axisOf(instruction); inner++) id = emit.binary('udiv', id, side(inner));
    return emit.binary('urem', id, side(axisOf(instruction)));
  });
}

/**
 * NVIDIA's driver narrows a negation to 16 bits where it can, and then gives 32,768 for that of -32,768, and likewise for
 * `abs`. It does a subtraction right, from a zero that it cannot see.
 */
function hideNegations(fn: IrFunction): void {
  lowerInstructions(fn, (instruction, emit) => {
    const [left] = instruction.operands;
    if (instruction.op !== 'sub' || left?.kind !== 'constant' || (left.bits & 0xffffn) !== 0n) return undefined;
    const zero = emit.resize(hiddenZero(emit), left.type);
    instruction.operands[0] = left.bits === 0n ? zero : emit.add(zero, left);
    return undefined;
  });
}

function hiddenZero(emit: Emitter): Value {
  return emit.sub(emit.call(ONE, I32), 1);
}

function lower({ fn, spaces }: ResolvedFunction): void {
  const definitions = definitionsOf(fn);
  lowerInstructions(fn, (instruction, emit) => {
    const space = spaces.get(instruction);
    if (space) {
      const index = pointerIndexOf(instruction);
      instruction.operands[index] = offsetWithin(emit, space, operand(instruction, index), definitions);
    }
    if (instruction.op === 'ptrtoint' || instruction.op === 'inttoptr') return operand(instruction, 0);
    if (instruction.op !== 'call' || llvmIntrinsicName(instruction.callee) !== 'cttz') return undefined;
    const value = operand(instruction, 0);
    return emit.countBits('ctpop', emit.and(emit.not(value), emit.sub(value, 1)));
  });
  removeDeadCode(fn);
  makeReducible(fn);
}

/** Moving the base instead would make a pointer outside its buffer, which OpenCL forbids. */
function offsetWithin(
  emit: Emitter,
  space: AddressSpace,
  pointer: Value,
  definitions: ReadonlyMap<Register, Instruction>,
): Value {
  if (space === 'global') return emit.sub(pointer, emit.call(HEAP_START, I32));
  if (pointer.kind === 'constant') return i32(Number(pointer.bits) - WINDOW_START[space]);
  const sum = pointer.kind === 'register' ? definitions.get(pointer) : undefined;
  const [start, step] = sum?.op === 'ptradd' ? sum.operands : [];
  if (start?.kind !== 'constant' || !step) return emit.sub(pointer, WINDOW_START[space]);
  const distance = Number(start.bits) - WINDOW_START[space];
  return distance === 0 ? step : emit.add(step, distance);
}

export interface AccessParts {
  readonly space: AddressSpace;
  readonly offset: Value;
  /** The other operands. */
  readonly values: readonly Value[];
  readonly type: Value['type'];
  /** Absent from a plain access, and from any to memory that no other work-item sees. */
  readonly ordering?: AtomicOrdering;
  readonly isVolatile: boolean;
}

export function partsOf(access: MemoryAccess, { spaces }: OpenClFunction): AccessParts {
  const space = present(spaces.get(access), 'an address space');
  const isShared = space === 'global' || space === 'local';
  return {
    space,
    offset: operand(access, pointerIndexOf(access)),
    values: access.operands.filter((_, index) => index !== pointerIndexOf(access)),
    type: (access.result ?? operand(access, 0)).type,
    ordering: isShared ? access.ordering : undefined,
    isVolatile: 'volatile' in access && access.volatile === true,
  };
}
