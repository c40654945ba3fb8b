import { llvmIntrinsicName } from '../intrinsics.ts';
import type { AtomicOrdering, Instruction, Value } from '../ir.ts';
import { operand } from '../rewrite.ts';

export interface Access {
  readonly pointer: Value;
  readonly reads: boolean;
  readonly writes: boolean;
}

const BULK_OPERATIONS = ['memcpy', 'memmove', 'memset'] as const;
export type BulkOperation = (typeof BULK_OPERATIONS)[number];

/** Their operands are the destination, the source or the byte, and the length. */
export function bulkOperationOf(instruction: Instruction): BulkOperation | undefined {
  const name = instruction.op === 'call' ? llvmIntrinsicName(instruction.callee) : undefined;
  return BULK_OPERATIONS.find((operation) => name === operation || name === `${operation}.inline`);
}

/** The memory that an instruction itself touches: what a called function does is not included. */
export function accessesOf(instruction: Instruction): Access[] {
  const access = (index: number, reads: boolean, writes: boolean): Access => ({
    pointer: operand(instruction, index),
    reads,
    writes,
  });
  switch (bulkOperationOf(instruction) ?? instruction.op) {
    case 'load':
      return [access(0, true, false)];
    case 'store':
      return [access(1, false, true)];
    case 'atomicrmw':
    case 'cmpxchg':
      return [access(0, true, true)];
    case 'memset':
      return [access(0, false, true)];
    case 'memcpy':
    case 'memmove':
      return [access(0, false, true), access(1, true, false)];
    default:
      return [];
  }
}

/** An access with an ordering. A fence is none. */
export function isAtomic(instruction: Instruction): instruction is Instruction & { ordering: AtomicOrdering } {
  return 'ordering' in instruction && instruction.ordering !== undefined && instruction.op !== 'fence';
}

/** An atomic access or a fence, after which the work-item sees what another released. */
export function acquires(instruction: Instruction): boolean {
  return 'ordering' in instruction && ['acquire', 'acq_rel', 'seq_cst'].includes(instruction.ordering ?? '');
}

/** One that must come after all the work-item's earlier accesses, as even a load must if it is sequentially consistent. */
export function releases(instruction: Instruction): boolean {
  return 'ordering' in instruction && ['release', 'acq_rel', 'seq_cst'].includes(instruction.ordering ?? '');
}

/** The pointers that a call hands to a function of the module, which may do anything with them. */
export function pointersPassedBy(instruction: Instruction): Value[] {
  if (instruction.op !== 'call' || llvmIntrinsicName(instruction.callee)) return [];
  return instruction.operands.filter((value) => value.type.kind === 'ptr');
}

/** A `cmpxchg` that fails stores nothing, so it cannot release. */
export function orderingOnFailure(ordering: AtomicOrdering): AtomicOrdering {
  if (ordering === 'release') return 'monotonic';
  return ordering === 'acq_rel' ? 'acquire' : ordering;
}

/** Among the operands of a load, a store or an atomic. */
export function pointerIndexOf({ op }: Instruction): number {
  return op === 'store' ? 1 : 0;
}

export function pointerOf(access: Instruction): Value {
  return operand(access, pointerIndexOf(access));
}
