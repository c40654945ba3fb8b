import { present } from '../../expect.ts';
import type { Instruction, IrFunction, Value } from '../ir.ts';
import { operand, resultOf } from '../rewrite.ts';
import { bitWidth, I1, intType, type IntType, type Type } from '../types.ts';
import { lowBits, type Emitter } from './emitter.ts';
import { reemit, replaceTypes } from './retype.ts';

/** The smallest of i32, i64, i128... that holds so many bits. */
export function containerOf(bits: number): IntType {
  return intType(Math.max(32, 2 ** Math.ceil(Math.log2(bits))));
}

/**
 * Holds every integer in its container, extended with zeros, except for i1 and the widths in `kept`. Loads and stores,
 * which must be of whole scalars by now, keep their types.
 */
export function widenIntegers(fn: IrFunction, kept: readonly Type[]): void {
  const widened = (type: Type): Type =>
    type.kind === 'int' && type !== I1 && !kept.includes(type) ? containerOf(type.bits) : type;
  replaceTypes(fn, widened, (instruction, emit, converted) => lower(instruction, emit, converted, widened));
}

function lower(
  instruction: Instruction,
  emit: Emitter,
  converted: (value: Value) => Value,
  widened: (type: Type) => Type,
): Value | 'drop' | undefined {
  const unsigned = (index: number): Value => converted(operand(instruction, index));
  const signed = (index: number): Value => {
    const value = unsigned(index);
    const spare = bitWidth(value.type) - bitWidth(operand(instruction, index).type);
    return spare === 0 ? value : emit.ashr(emit.shl(value, spare), spare);
  };
  const resultType = (): Type => widened(resultOf(instruction).type);
  const masked = (value: Value): Value => emit.and(value, lowBits(bitWidth(resultOf(instruction).type)));

  switch (instruction.op) {
    case 'add':
    case 'sub':
    case 'mul':
    case 'shl':
      return masked(emit.binary(instruction.op, unsigned(0), unsigned(1)));
    case 'sdiv':
    case 'srem':
      return masked(emit.binary(instruction.op, signed(0), signed(1)));
    case 'ashr':
      return masked(emit.ashr(signed(0), unsigned(1)));
    case 'icmp':
      return instruction.predicate.startsWith('s')
        ? emit.compare(instruction.predicate, signed(0), signed(1))
        : undefined;
    case 'zext':
      return emit.resize(unsigned(0), resultType());
    case 'trunc':
      return masked(emit.resize(unsigned(0), resultType()));
    case 'sext':
      return masked(emit.resize(signed(0), resultType(), 'sext'));
    case 'sitofp':
      return emit.cast('sitofp', signed(0), resultType());
    case 'fptosi':
    case 'fptoui':
      return masked(emit.cast(instruction.op, unsigned(0), resultType()));
    case 'load':
      return emit.resize(present(reemit(instruction, emit, instruction.operands)), resultType());
    case 'store':
      reemit(instruction, emit, [emit.resize(unsigned(0), operand(instruction, 0).type), unsigned(1)]);
      return 'drop';
    case 'switch':
      instruction.cases = instruction.cases.map((each) => BigInt.asUintN(bitWidth(operand(instruction, 0).type), each));
      return undefined;
    default:
      return undefined;
  }
}
