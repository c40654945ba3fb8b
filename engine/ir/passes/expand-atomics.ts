import { present } from '../../expect.ts';
import { accessesOf } from '../analysis/accesses.ts';
import type { AtomicOperation, AtomicOrdering, Instruction, IrFunction, Value } from '../ir.ts';
import { operand } from '../rewrite.ts';
import { bitWidth, I32, intType, type Type } from '../types.ts';
import { lowerInstructions, type Emitter } from './emitter.ts';
import { reemit } from './retype.ts';

const INTRINSIC_OF = { max: 'smax', min: 'smin', umax: 'umax', umin: 'umin', fmax: 'maxnum', fmin: 'minnum' };

/** What an atomic access leaves in memory that held `old`. */
export function valueAfter(emit: Emitter, access: Instruction, old: Value): Value {
  switch (access.op) {
    case 'store':
      return operand(access, 0);
    case 'atomicrmw':
      return atomicUpdate(emit, access.operation, old, operand(access, 1));
    case 'cmpxchg':
      return emit.select(emit.compare('eq', old, operand(access, 1)), operand(access, 2), old);
    default:
      return old;
  }
}

function atomicUpdate(emit: Emitter, operation: AtomicOperation, old: Value, given: Value): Value {
  switch (operation) {
    case 'xchg':
      return given;
    case 'nand':
      return emit.not(emit.and(old, given));
    case 'add':
    case 'sub':
    case 'and':
    case 'or':
    case 'xor':
    case 'fadd':
    case 'fsub':
      return emit.binary(operation, old, given);
    default:
      return emit.intrinsic(INTRINSIC_OF[operation], old, given);
  }
}

/** Does atomics on 8 and 16 bits, `nand`, and those on the floating-point types given, on plain 32- or 64-bit integers. */
export function expandAtomics(fn: IrFunction, floatTypes: readonly Type[], nativeAdd: readonly number[] = []): void {
  lowerInstructions(fn, (instruction, emit) => {
    const ordering = 'ordering' in instruction ? instruction.ordering : undefined;
    const [access] = accessesOf(instruction);
    if (!ordering || !access) return undefined;
    const { type } = instruction.result ?? operand(instruction, 0);
    const operation = instruction.op === 'atomicrmw' ? instruction.operation : undefined;
    if (bitWidth(type) > 64) throw emit.unsupported('an atomic operation on more than 64 bits');
    if (bitWidth(type) < 32) return expandNarrow(instruction, emit, access.pointer, type, ordering);
    if ((operation === 'fadd' || operation === 'fsub') && nativeAdd.includes(bitWidth(type))) return undefined;
    if (!floatTypes.includes(type) && operation !== 'nand') return undefined;

    const bits = intType(bitWidth(type));
    if (operation && operation !== 'xchg') {
      const update = (old: Value): Value => emit.toBits(valueAfter(emit, instruction, emit.fromBits(old, type)));
      return emit.fromBits(swapLoop(emit, access.pointer, bits, ordering, update), type);
    }
    const operands = instruction.operands.map((value) => (value.type === type ? emit.toBits(value) : value));
    const old = reemit(instruction, emit, operands, bits);
    return old ? emit.fromBits(old, type) : 'drop';
  });
}

/** Tries until memory went from some value straight to `update` of it, and gives that value. */
function swapLoop(
  emit: Emitter,
  pointer: Value,
  type: Type,
  ordering: AtomicOrdering,
  update: (old: Value) => Value,
): Value {
  const guess = emit.value({ op: 'load', align: bitWidth(type) / 8, ordering: 'monotonic' }, type, [pointer]);
  const swap = { op: 'cmpxchg', ordering: ordering === 'unordered' ? 'monotonic' : ordering } as const;
  const [old] = emit.loop('swap', [guess], ([expected], exitIf) => {
    const found = emit.value(swap, type, [pointer, expected, update(expected)]);
    exitIf(emit.compare('eq', found, expected));
    return [found];
  });
  return old;
}

function expandNarrow(
  instruction: Instruction,
  emit: Emitter,
  pointer: Value,
  type: Type,
  ordering: AtomicOrdering,
): Value | 'drop' {
  const byte = emit.and(emit.toBits(pointer), 3);
  const word = emit.offset(pointer, emit.negate(byte));
  const shift = emit.shl(byte, 3);
  const fieldOf = (bits: Value): Value => emit.resize(emit.lshr(bits, shift), type);
  if (instruction.op === 'load') return fieldOf(present(reemit({ ...instruction, align: 4 }, emit, [word], I32)));

  const old = swapLoop(emit, word, I32, ordering, (bits) => {
    const field = fieldOf(bits);
    return emit.xor(bits, emit.shl(emit.resize(emit.xor(field, valueAfter(emit, instruction, field)), I32), shift));
  });
  return instruction.result ? fieldOf(old) : 'drop';
}
