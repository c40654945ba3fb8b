/**
 * WGSL has no 64-bit atomics, so each becomes two 32-bit ones under a lock. This runs before legalisation, which puts a
 * whole `double` addition inside the lock: retrying a compare-and-swap under contention would take quadratic time.
 */
import { isAtomic, pointerOf, releases } from '../../../ir/analysis/accesses.ts';
import type { AtomicOperation, Instruction, InstructionOf, IrFunction, Value } from '../../../ir/ir.ts';
import { lowerInstructions, type Emitter } from '../../../ir/passes/emitter.ts';
import { valueAfter } from '../../../ir/passes/expand-atomics.ts';
import { instructionsOf, operand } from '../../../ir/rewrite.ts';
import { bitWidth, I1, I32, I64, type Type } from '../../../ir/types.ts';
import { undefinedValue } from '../../../ir/values.ts';
import { Own } from './operations.ts';

const COMMUTING_FAMILIES = [['add', 'sub'], ['and'], ['or'], ['xor']];

export function lowerWideAtomics(fn: IrFunction): void {
  const atomics = new Set(instructionsOf(fn).filter(isWideAtomic));
  const lockFree = commute(fn, [...atomics]);
  lowerInstructions(fn, (instruction, emit) => {
    if (!atomics.has(instruction)) return undefined;
    if (releases(instruction)) emit.effect({ op: 'fence', ordering: 'release' });
    if (lockFree && instruction.op === 'atomicrmw') return updateHalves(instruction, emit);
    const old = underLock(instruction, emit);
    return instruction.result ? old : 'drop';
  });
}

function typeOf(atomic: Instruction): Type {
  return (atomic.result ?? operand(atomic, 0)).type;
}

function isWideAtomic(instruction: Instruction): boolean {
  return isAtomic(instruction) && bitWidth(typeOf(instruction)) === 64;
}

/** Counters and masks that no one reads need no lock: their halves come out the same in any order. */
function commute(fn: IrFunction, atomics: readonly Instruction[]): boolean {
  const used = new Set<Value | undefined>(instructionsOf(fn).flatMap(({ operands }) => operands));
  return COMMUTING_FAMILIES.some((family) =>
    atomics.every((each) => each.op === 'atomicrmw' && !used.has(each.result) && family.includes(each.operation)),
  );
}

function updateHalves(atomic: InstructionOf<'atomicrmw'>, emit: Emitter): 'drop' {
  const value = operand(atomic, 1);
  const operation = atomic.operation === 'sub' ? 'add' : atomic.operation;
  const [low, high] = halvesOf(emit, atomic.operation === 'sub' ? emit.negate(value) : value);
  const oldLow = updateWord(emit, operation, atomic, 0, low);
  const carry = emit.resize(emit.compare('ult', emit.add(oldLow, low), low), I32);
  updateWord(emit, operation, atomic, 4, operation === 'add' ? emit.add(high, carry) : high);
  return 'drop';
}

/** The lock is given up in the iteration that took it: invocations in lockstep could not wait for one another. */
function underLock(atomic: Instruction, emit: Emitter): Value {
  const attempt = emit.addBlock('attempt');
  const locked = emit.addBlock('locked');
  const join = emit.addBlock('join');
  const done = emit.addBlock('done');
  const type = typeOf(atomic);
  const address = emit.toBits(pointerOf(atomic));
  emit.jump(attempt);

  emit.block = attempt;
  const holder = emit.call(Own.tryLock, I32, [address]);
  emit.branch(emit.compare('eq', holder, 0), locked, join);

  emit.block = locked;
  const old = emit.fromBits(emit.or(loadWord(emit, atomic, 0), emit.shl(loadWord(emit, atomic, 4), 32)), type);
  const [low, high] = halvesOf(emit, emit.toBits(valueAfter(emit, atomic, old)));
  const receipt = emit.or(updateWord(emit, 'xchg', atomic, 0, low), updateWord(emit, 'xchg', atomic, 4, high));
  emit.effect({ op: 'call', callee: Own.unlock }, [address, receipt]);
  emit.jump(join);

  emit.block = join;
  const result = emit.value({ op: 'phi', incoming: [locked, attempt] }, type, [old, undefinedValue(type)]);
  emit.branch(emit.call(Own.wasOpen, I1, [holder]), done, attempt);

  emit.block = done;
  return result;
}

function loadWord(emit: Emitter, atomic: Instruction, offset: number): Value {
  const pointer = emit.offset(pointerOf(atomic), offset);
  return emit.resize(emit.value({ op: 'load', align: 4, ordering: 'monotonic' }, I32, [pointer]), I64);
}

function updateWord(
  emit: Emitter,
  operation: AtomicOperation,
  atomic: Instruction,
  offset: number,
  word: Value,
): Value {
  const pointer = emit.offset(pointerOf(atomic), offset);
  return emit.value({ op: 'atomicrmw', operation, ordering: 'monotonic' }, I32, [pointer, word]);
}

function halvesOf(emit: Emitter, value: Value): [Value, Value] {
  return [emit.resize(value, I32), emit.resize(emit.lshr(value, 32), I32)];
}
