/** The operations on an integer that cannot be done half by half, in terms of those that can. */
import type { Instruction, IrFunction, Value } from '../ir.ts';
import { operand, resultOf } from '../rewrite.ts';
import { bitWidth, I32, I64, intType, type Type } from '../types.ts';
import { binaryFunction, integer, lowBits, lowerInstructions, valueLike, type Emitter } from './emitter.ts';
import { formatOf, powerOfTwo } from './float-format.ts';

const MULTIPLY_HIGH = '__syclpad_multiply_high';
const DIVIDE = '__syclpad_divide_64';

/** What code calls once its 64-bit integers are split. Wider ones are rare, and get their own copy of these. */
export function int64Functions(): IrFunction[] {
  return [binaryFunction(MULTIPLY_HIGH, I32, multiplyByHalves), binaryFunction(DIVIDE, I64, divide64)];
}

/** The upper half of the unsigned product. */
export function multiplyHigh(emit: Emitter, left: Value, right: Value): Value {
  return left.type === I32 ? emit.call(MULTIPLY_HIGH, I32, [left, right]) : multiplyByHalves(emit, left, right);
}

function multiplyByHalves(emit: Emitter, left: Value, right: Value): Value {
  const half = bitWidth(left.type) / 2;
  const low = (value: Value): Value => emit.and(value, lowBits(half));
  const high = (value: Value): Value => emit.lshr(value, half);
  const first = emit.add(emit.mul(high(left), low(right)), high(emit.mul(low(left), low(right))));
  const second = emit.add(emit.mul(low(left), high(right)), low(first));
  return emit.add(emit.add(emit.mul(high(left), high(right)), high(first)), high(second));
}

function divide64(emit: Emitter, dividend: Value, divisor: Value): Value {
  const [short, long] = [emit.addBlock('short'), emit.addBlock('long')];
  emit.branch(emit.compare('eq', emit.lshr(emit.or(dividend, divisor), 32), 0), short, long);
  emit.block = short;
  const quotient = emit.binary('udiv', emit.resize(dividend, I32), emit.resize(divisor, I32));
  emit.effect({ op: 'ret' }, [emit.resize(quotient, I64)]);
  emit.block = long;
  return longDivision(emit, dividend, divisor);
}

/** One step for each bit that the quotient can have. */
function longDivision(emit: Emitter, dividend: Value, divisor: Value): Value {
  const leadingZeros = (value: Value): Value => emit.resize(emit.countBits('ctlz', value), I32);
  const topBit = emit.sub(leadingZeros(divisor), leadingZeros(dividend));
  const aligned = emit.shl(divisor, emit.resize(topBit, divisor.type));
  const [quotient] = emit.loop(
    'divide',
    [valueLike(dividend, 0), dividend, aligned, topBit],
    ([digits, rest, step, bit], exitIf) => {
      exitIf(emit.isNegative(bit));
      const fits = emit.compare('uge', rest, step);
      return [
        emit.or(emit.shl(digits, 1), emit.resize(fits, digits.type)),
        emit.select(fits, emit.sub(rest, step), rest),
        emit.lshr(step, 1),
        emit.sub(bit, 1),
      ];
    },
  );
  return quotient;
}

/** Removes division of this type, and its conversions to and from floating point. */
export function expandWideArithmetic(fn: IrFunction, type: Type): void {
  lowerInstructions(fn, (instruction, emit) => {
    const { op, operands, result } = instruction;
    if (result?.type === type) {
      if (op === 'udiv' || op === 'urem' || op === 'sdiv' || op === 'srem') return divide(emit, instruction);
      if (op === 'fptosi' || op === 'fptoui') return fromFloat(emit, operand(instruction, 0), type);
    }
    if (operands[0]?.type !== type || (op !== 'sitofp' && op !== 'uitofp')) return undefined;
    const value = operand(instruction, 0);
    if (op === 'uitofp') return toFloat(emit, value, resultOf(instruction).type);
    const isNegative = emit.isNegative(value);
    const magnitude = toFloat(emit, emit.negateIf(isNegative, value), resultOf(instruction).type);
    return emit.select(isNegative, emit.value({ op: 'fneg' }, magnitude.type, [magnitude]), magnitude);
  });
}

function divide(emit: Emitter, instruction: Instruction): Value {
  const [left, right] = [operand(instruction, 0), operand(instruction, 1)];
  const unsigned = (dividend: Value, divisor: Value): Value =>
    left.type === I64 ? emit.call(DIVIDE, I64, [dividend, divisor]) : longDivision(emit, dividend, divisor);
  const magnitude = (value: Value): Value => emit.negateIf(emit.isNegative(value), value);
  const quotient = instruction.op.startsWith('u')
    ? unsigned(left, right)
    : emit.negateIf(emit.isNegative(emit.xor(left, right)), unsigned(magnitude(left), magnitude(right)));
  return instruction.op.endsWith('div') ? quotient : emit.sub(left, emit.mul(quotient, right));
}

/** Rounds once, as a single conversion would. */
function toFloat(emit: Emitter, value: Value, type: Type): Value {
  const { fractionBits, bias } = formatOf(type);
  const half = intType(bitWidth(value.type) / 2);
  const high = emit.resize(emit.lshr(value, half.bits), half);
  const convert = (part: Value): Value => emit.cast('uitofp', emit.resize(part, half), type);
  if (half.bits <= fractionBits) {
    return emit.binary('fadd', emit.binary('fmul', convert(high), powerOfTwo(type, half.bits)), convert(value));
  }
  // The top half's worth of bits decides the rounding, once its lowest says whether any below were set.
  const dropped = emit.sub(integer(half, half.bits), emit.countBits('ctlz', high));
  const shift = emit.resize(dropped, value.type);
  const top = emit.lshr(value, shift);
  const sticky = emit.resize(emit.compare('ne', emit.shl(top, shift), value), value.type);
  const exponent = emit.intrinsic('umin', emit.resize(dropped, I32), integer(I32, bias));
  const scale = emit.shl(emit.resize(emit.add(exponent, bias), intType(bitWidth(type))), fractionBits);
  return emit.binary('fmul', convert(emit.or(top, sticky)), emit.fromBits(scale, type));
}

function fromFloat(emit: Emitter, value: Value, type: Type): Value {
  const { fractionBits, bias, infinity } = formatOf(value.type);
  const bits = emit.toBits(value);
  const significand = emit.resize(emit.or(emit.and(bits, lowBits(fractionBits)), 1n << BigInt(fractionBits)), type);
  const exponent = emit.sub(emit.resize(emit.lshr(emit.and(bits, infinity), fractionBits), I32), bias + fractionBits);
  const down = emit.intrinsic('umin', emit.negate(exponent), integer(I32, fractionBits + 1));
  const magnitude = emit.select(
    emit.isNegative(exponent),
    emit.lshr(significand, emit.resize(down, type)),
    emit.shl(significand, emit.resize(exponent, type)),
  );
  return emit.negateIf(emit.isNegative(bits), magnitude);
}
