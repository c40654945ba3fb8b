import type { FloatPredicate, Value } from '../ir.ts';
import { bitWidth, I1, type Type } from '../types.ts';
import { integer, type Emitter } from './emitter.ts';

export interface FloatFormat {
  readonly fractionBits: number;
  readonly bias: number;
  readonly sign: bigint;
  readonly infinity: bigint;
}

export function formatOf(type: Type): FloatFormat {
  return bitWidth(type) === 32
    ? { fractionBits: 23, bias: 127, sign: 1n << 31n, infinity: 0xffn << 23n }
    : { fractionBits: 52, bias: 1023, sign: 1n << 63n, infinity: 0x7ffn << 52n };
}

/** Two to a power that is not negative: infinity if the type cannot hold it. */
export function powerOfTwo(type: Type, exponent: number, sign: '+' | '-' = '+'): Value {
  const format = formatOf(type);
  const magnitude =
    exponent > format.bias ? format.infinity : BigInt(format.bias + exponent) << BigInt(format.fractionBits);
  return integer(type, sign === '-' ? magnitude | format.sign : magnitude);
}

export function compareFloats(emit: Emitter, predicate: FloatPredicate, left: Value, right: Value): Value {
  return emit.value({ op: 'fcmp', predicate }, I1, [left, right]);
}
