import type { ScalarConstant, Value } from '../../../ir/ir.ts';
import { F32, I1, I64, type Type } from '../../../ir/types.ts';
import { signedValue } from '../../../ir/values.ts';
import { floatFromBits, shortestDecimal } from '../../float-text.ts';
import { atom, compound, unsigned, type Expression, type WgslType } from '../syntax/expression.ts';

const SMALLEST_NORMAL = 2 ** -126;
const LARGEST_FINITE = (2 - 2 ** -23) * 2 ** 127;

/** Integers narrower than 32 bits are held zero-extended, and an i64 as its low and high words. */
export function wgslType(type: Type): WgslType {
  if (type === I1) return 'bool';
  if (type === I64) return 'vec2u';
  return type === F32 ? 'f32' : 'u32';
}

export function zeroOf(type: WgslType): Expression {
  return atom({ bool: 'false', u32: '0u', f32: '0.0f', vec2u: 'vec2u()' }[type]);
}

/** An undefined value is zero. */
export function bitsOf(value: Value): bigint {
  return value.kind === 'constant' ? value.bits : 0n;
}

export function literal(value: Value): Expression {
  const bits = bitsOf(value);
  switch (wgslType(value.type)) {
    case 'bool':
      return atom(String(bits !== 0n));
    case 'u32':
      return atom(unsigned(bits));
    case 'vec2u':
      return atom(`vec2u(${unsigned(BigInt.asUintN(32, bits))}, ${unsigned(bits >> 32n)})`);
    case 'f32':
      return floatLiteral(bits) ?? opaqueLiteral(value);
  }
}

export function signedLiteral(value: ScalarConstant): Expression {
  const number = signedValue(value);
  if (number === -(2n ** 31n)) return atom('i32(-0x80000000)');
  return number < 0n ? compound`${String(number)}i` : atom(`${number}i`);
}

/** WGSL evaluates constant expressions while compiling, and refuses overflow, NaN and the like. This is not one. */
export function opaqueLiteral(value: Value): Expression {
  const word = `opaque(${unsigned(BigInt.asUintN(32, bitsOf(value)))})`;
  switch (wgslType(value.type)) {
    case 'bool':
      return atom(`bool(${word})`);
    case 'u32':
      return atom(word);
    case 'vec2u':
      return atom(`vec2u(${word}, ${unsigned(bitsOf(value) >> 32n)})`);
    case 'f32':
      return atom(`bitcast<f32>(${word})`);
  }
}

/** The shortest decimal that reads back exactly. Infinities and NaNs have none, and tiny numbers may be flushed. */
function floatLiteral(bits: bigint): Expression | undefined {
  if (bits === 0n) return zeroOf('f32');
  const number = floatFromBits(bits, 32);
  const magnitude = Math.abs(number);
  if (!Number.isFinite(number) || magnitude < SMALLEST_NORMAL) return undefined;
  // The shortest form of the largest float lies above it, which WGSL takes for an overflow.
  const digits = magnitude === LARGEST_FINITE ? String(magnitude) : shortestDecimal(magnitude, 32);
  const text = digits.replace(/^\d+$/, '$&.0');
  return number < 0 ? compound`-${text}f` : atom(`${text}f`);
}
