/** These test bits where they can, since a shading language may assume that no float is a NaN or infinite. */
import type { Value } from '../ir.ts';
import { bitWidth, I1, type Type } from '../types.ts';
import { constant } from '../values.ts';
import { integer, lowBits, type Emitter } from './emitter.ts';
import { compareFloats, formatOf, powerOfTwo } from './float-format.ts';

const NAN_CLASSES = 0b11n;

/** `classes` is the mask of `llvm.is.fpclass`: two kinds of NaN, then the others from minus to plus infinity. */
export function isInClasses(emit: Emitter, value: Value, classes: bigint): Value {
  const { fractionBits, sign, infinity } = formatOf(value.type);
  const normal = 1n << BigInt(fractionBits);
  const quiet = infinity + normal / 2n;
  const bits = emit.toBits(value);
  const magnitude = emit.and(bits, sign - 1n);
  const has = (index: number): boolean => ((classes >> BigInt(index)) & 1n) === 1n;
  const ranges = [
    { from: 0n, to: 1n, minus: has(5), plus: has(6) },
    { from: 1n, to: normal, minus: has(4), plus: has(7) },
    { from: normal, to: infinity, minus: has(3), plus: has(8) },
    { from: infinity, to: infinity + 1n, minus: has(2), plus: has(9) },
    { from: infinity + 1n, to: quiet, minus: has(0), plus: has(0) },
    { from: quiet, to: sign, minus: has(1), plus: has(1) },
  ];
  return ranges
    .filter(({ minus, plus }) => minus || plus)
    .map(({ from, to, minus, plus }): Value => {
      const distance = minus && plus ? emit.sub(magnitude, from) : emit.sub(bits, minus ? sign + from : from);
      return emit.compare('ult', distance, to - from);
    })
    .reduce(emit.or, constant(I1, 0));
}

/** IEEE 754's minimum and maximum, in which -0 is less than +0. A NaN either wins or, for the `num` forms, loses. */
export function extremum(emit: Emitter, name: string, left: Value, right: Value): Value {
  const { sign } = formatOf(left.type);
  const rank = (value: Value): Value => {
    const bits = emit.toBits(value);
    return emit.select(emit.isNegative(bits), emit.xor(bits, sign - 1n), bits);
  };
  const leftWins = emit.compare(name.startsWith('min') ? 'slt' : 'sgt', rank(left), rank(right));
  const [ifLeftNan, ifRightNan] = name.endsWith('num') ? [right, left] : [left, right];
  const ifLeftNumber = emit.select(
    isInClasses(emit, right, NAN_CLASSES),
    ifRightNan,
    emit.select(leftWins, left, right),
  );
  return emit.select(isInClasses(emit, left, NAN_CLASSES), ifLeftNan, ifLeftNumber);
}

export function saturatingConversion(emit: Emitter, op: 'fptosi' | 'fptoui', value: Value, type: Type): Value {
  const isSigned = op === 'fptosi';
  const valueBits = bitWidth(type) - (isSigned ? 1 : 0);
  const isHigh = compareFloats(emit, 'oge', value, powerOfTwo(value.type, valueBits));
  const isLow = compareFloats(
    emit,
    'ole',
    value,
    isSigned ? powerOfTwo(value.type, valueBits, '-') : integer(value.type, 0),
  );
  const unlessLow = emit.select(isHigh, integer(type, lowBits(valueBits)), emit.cast(op, value, type));
  const clamped = emit.select(isLow, integer(type, isSigned ? ~lowBits(valueBits) : 0), unlessLow);
  return emit.select(isInClasses(emit, value, NAN_CLASSES), integer(type, 0), clamped);
}
