import { present } from '../../expect.ts';
import { entryOf } from '../control-flow.ts';
import { llvmIntrinsicName, PairIntrinsic } from '../intrinsics.ts';
import type { Instruction, InstructionOf, IntPredicate, IrFunction, Value } from '../ir.ts';
import { operand, resultOf } from '../rewrite.ts';
import { bitWidth, I32, I64, intType, storeSize, type IntType } from '../types.ts';
import { i32 } from '../values.ts';
import { integer, valueLike, type Emitter } from './emitter.ts';
import { PREDICATE_OF_EXTREMUM } from './expand-intrinsics.ts';
import { changeRepresentation, reemit, type PartsOf } from './retype.ts';
import { alignmentAt } from './split-accesses.ts';
import { expandWideArithmetic, multiplyHigh } from './wide-arithmetic.ts';

type Pair = [low: Value, high: Value];

/**
 * Holds each integer of the function's widest type, a power of two, in two halves. An i64 stays whole, though opaque,
 * where it crosses a call or an atomic operation: see `PairIntrinsic`.
 */
export function halveIntegers(fn: IrFunction, type: IntType): void {
  const half = intType(type.bits / 2);
  expandWideArithmetic(fn, type);
  const { parameters } = fn;
  changeRepresentation(fn, {
    partTypes: (each) => (each === type ? [half, half] : undefined),
    constantParts: (value) =>
      value.kind === 'constant' ? [integer(half, value.bits), integer(half, value.bits >> BigInt(half.bits))] : [],
    lower: (instruction, emit, partsOf) =>
      lower(instruction, emit, partsOf, half) ?? keepWhole(instruction, emit, partsOf),
  });

  // Parameters stay whole, and the entry opens them.
  const wholes = parameters.flatMap((parameter) => (parameter.type === type ? [parameter, parameter] : [parameter]));
  for (const [index, result] of fn.parameters.entries()) {
    const whole = present(wholes[index]);
    if (whole === result) continue;
    const callee = whole === wholes[index + 1] ? PairIntrinsic.low : PairIntrinsic.high;
    entryOf(fn).instructions.unshift({ op: 'call', callee, result, operands: [whole] });
  }
  fn.parameters = parameters;
}

function open(emit: Emitter, whole: Value): Pair {
  return [emit.call(PairIntrinsic.low, I32, [whole]), emit.call(PairIntrinsic.high, I32, [whole])];
}

function keepWhole(instruction: Instruction, emit: Emitter, partsOf: PartsOf): Value[] {
  const operands = instruction.operands.map((value) =>
    value.type === I64 ? emit.call(PairIntrinsic.make, I64, partsOf(value)) : value,
  );
  const result = reemit(instruction, emit, operands);
  if (!result) return [];
  return result.type === I64 ? open(emit, result) : [result];
}

function lower(instruction: Instruction, emit: Emitter, partsOf: PartsOf, half: IntType): Value[] | undefined {
  const pair = (index: number): Pair => {
    const [low, high] = partsOf(operand(instruction, index));
    return [present(low), present(high)];
  };
  const { op } = instruction;
  switch (op) {
    case 'and':
    case 'or':
    case 'xor':
    case 'add':
    case 'sub':
    case 'mul':
      return arithmetic(emit, op, pair(0), pair(1));
    case 'shl':
    case 'lshr':
    case 'ashr':
      return shift(emit, op, pair(0), pair(1)[0]);
    case 'icmp':
      return [compare(emit, instruction.predicate, pair(0), pair(1))];
    case 'trunc':
      return [emit.resize(pair(0)[0], resultOf(instruction).type)];
    case 'zext':
    case 'sext': {
      const low = emit.resize(operand(instruction, 0), half, op);
      return [low, op === 'sext' ? emit.ashr(low, half.bits - 1) : integer(half, 0)];
    }
    case 'load':
    case 'store':
      if (instruction.ordering) return undefined;
      return [0, storeSize(half)].flatMap((offset, index) => {
        const address = emit.offset(present(instruction.operands.at(-1)), offset);
        const access = { ...instruction, align: alignmentAt(instruction.align, offset) };
        return reemit(access, emit, op === 'load' ? [address] : [present(pair(0)[index]), address], half) ?? [];
      });
    case 'switch':
      lowerSwitch(instruction, emit, pair(0));
      return [];
    case 'call':
      return lowerIntrinsic(emit, llvmIntrinsicName(instruction.callee), pair);
    default:
      return undefined;
  }
}

function arithmetic(emit: Emitter, op: 'and' | 'or' | 'xor' | 'add' | 'sub' | 'mul', [a, b]: Pair, [c, d]: Pair): Pair {
  const low = emit.binary(op, a, c);
  if (op === 'mul') return [low, emit.add(multiplyHigh(emit, a, c), emit.add(emit.mul(a, d), emit.mul(b, c)))];
  const high = emit.binary(op, b, d);
  if (op !== 'add' && op !== 'sub') return [low, high];
  const carry = op === 'add' ? emit.compare('ult', low, a) : emit.compare('ult', a, c);
  return [low, emit.binary(op, high, emit.resize(carry, high.type))];
}

function shift(emit: Emitter, op: 'shl' | 'lshr' | 'ashr', [low, high]: Pair, count: Value): Pair {
  const width = bitWidth(low.type);
  const amount = emit.and(count, width - 1);
  const isFar = emit.compare('ne', emit.and(count, width), 0);
  // The bits that cross go in two steps, since a shift by the whole width has no meaning.
  const rest = emit.xor(amount, width - 1);
  if (op === 'shl') {
    const moved = emit.shl(low, amount);
    const near = emit.or(emit.shl(high, amount), emit.lshr(emit.lshr(low, 1), rest));
    return [emit.select(isFar, valueLike(low, 0), moved), emit.select(isFar, moved, near)];
  }
  const moved = emit.binary(op, high, amount);
  const near = emit.or(emit.lshr(low, amount), emit.shl(emit.shl(high, 1), rest));
  const fill = op === 'ashr' ? emit.ashr(high, width - 1) : valueLike(high, 0);
  return [emit.select(isFar, moved, near), emit.select(isFar, fill, moved)];
}

const UNSIGNED_FORM: Partial<Record<IntPredicate, IntPredicate>> = { slt: 'ult', sle: 'ule', sgt: 'ugt', sge: 'uge' };

function compare(emit: Emitter, predicate: IntPredicate, [a, b]: Pair, [c, d]: Pair): Value {
  const lows = emit.compare(UNSIGNED_FORM[predicate] ?? predicate, a, c);
  const highs = emit.compare(predicate, b, d);
  if (predicate === 'eq' || predicate === 'ne') return emit.binary(predicate === 'eq' ? 'and' : 'or', lows, highs);
  return emit.select(emit.compare('eq', b, d), lows, highs);
}

/** Switches on the number of the case that matches, which keeps the edges as they are. */
function lowerSwitch(instruction: InstructionOf<'switch'>, emit: Emitter, value: Pair): void {
  const { type } = value[0];
  const chosen = instruction.cases.reduce<Value>((otherwise, bits, index) => {
    const matches = compare(emit, 'eq', value, [integer(type, bits), integer(type, bits >> BigInt(bitWidth(type)))]);
    return emit.select(matches, i32(index + 1), otherwise);
  }, i32(0));
  reemit({ ...instruction, cases: instruction.cases.map((_, index) => BigInt(index + 1)) }, emit, [chosen]);
}

function lowerIntrinsic(emit: Emitter, name: string | undefined, pair: (index: number) => Pair): Pair | undefined {
  switch (name) {
    case 'ctpop':
    case 'ctlz':
    case 'cttz': {
      const [low, high] = pair(0);
      const [first, second] = name === 'ctlz' ? [high, low] : [low, high];
      const count = emit.countBits(name, first);
      const total = emit.add(count, emit.countBits(name, second));
      return [name === 'ctpop' ? total : emit.select(emit.compare('eq', first, 0), total, count), valueLike(low, 0)];
    }
    case 'smin':
    case 'smax':
    case 'umin':
    case 'umax': {
      const [left, right] = [pair(0), pair(1)];
      const leftWins = compare(emit, PREDICATE_OF_EXTREMUM[name], left, right);
      return [emit.select(leftWins, left[0], right[0]), emit.select(leftWins, left[1], right[1])];
    }
    default:
      return undefined;
  }
}
