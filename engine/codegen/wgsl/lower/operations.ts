/** The calls that this back end's own passes leave in a function for the emitter. */
import type { AddressSpace } from '../../../ir/analysis/pointer-origins.ts';
import type { AtomicOperation, Instruction } from '../../../ir/ir.ts';

/** `any` is for a pointer whose memory is only known at run time. Its words are counted from address 0. */
export type Memory = AddressSpace | 'any';

/** Each takes a word index first. `store_bits` then takes a mask and bits; `cmpxchg` the expected and desired words. */
export type WordOperation =
  'load' | 'store' | 'store_bits' | 'cmpxchg' | Exclude<AtomicOperation, 'nand' | `f${string}`>;

export interface WordAccess {
  readonly operation: WordOperation;
  readonly memory: Memory;
}

export const Own = {
  /** `i32 ()`: the word address of the heap's first word. */
  heapStart: 'wgsl.heap_start',
  /** `i32 ()`: 0, which the driver's compiler cannot know. */
  zero: 'wgsl.zero',
  /** `float (float)`: the same number, of which the driver's compiler knows nothing. */
  hide: 'wgsl.hide',
  /** `float (float)`: WGSL's own, which may flush a tiny number. */
  minus: 'wgsl.minus',
  abs: 'wgsl.abs',
  /** `void ()`: stands just before a barrier. */
  storageBarrier: 'wgsl.storage_barrier',
  /** `i32 (i32 address)`: what the lock held, so 0 if it has been taken now. */
  tryLock: 'wgsl.try_lock',
  /** `i1 (i32)`: whether that is 0, in a way that the driver's compiler cannot see through. */
  wasOpen: 'wgsl.was_open',
  /** `void (i32 address, i32)`: waits for its second operand, which makes it come after whatever gave that. */
  unlock: 'wgsl.unlock',
} as const;

const ACCESS_PREFIX = 'wgsl.word.';

export function accessCallee({ operation, memory }: WordAccess): string {
  return `${ACCESS_PREFIX}${operation}.${memory}`;
}

export function wordAccessOf(instruction: Instruction): WordAccess | undefined {
  if (instruction.op !== 'call' || !instruction.callee.startsWith(ACCESS_PREFIX)) return undefined;
  const [operation, memory] = instruction.callee.slice(ACCESS_PREFIX.length).split('.') as [WordOperation, Memory];
  return { operation, memory };
}
