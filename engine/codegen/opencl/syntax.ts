/** Types, literals and expressions of OpenCL C. Every integer is unsigned, so that its arithmetic may wrap. */
import type { Value } from '../../ir/ir.ts';
import { bitWidth, I1, VOID, type Type } from '../../ir/types.ts';
import { floatFromBits, shortestDecimal } from '../float-text.ts';

export interface Expression {
  readonly text: string;
  /** It needs parentheses to be an operand. */
  readonly isCompound: boolean;
}

export function atom(text: string): Expression {
  return { text, isCompound: false };
}

export function compound(text: string): Expression {
  return { text, isCompound: true };
}

export function grouped({ text, isCompound }: Expression): string {
  return isCompound ? `(${text})` : text;
}

export function infix(left: Expression, operator: string, right: Expression): Expression {
  return compound(`${grouped(left)} ${operator} ${grouped(right)}`);
}

export function not(condition: Expression): Expression {
  return atom(`!${grouped(condition)}`);
}

export function cast(type: string, value: Expression): Expression {
  return atom(`(${type})${grouped(value)}`);
}

export function call(name: string, ...operands: Expression[]): Expression {
  return atom(`${name}(${operands.map(({ text }) => text).join(', ')})`);
}

export function signedTypeName(type: Type): string {
  const bits = bitWidth(type);
  if (bits >= 32) return bits === 32 ? 'int' : 'long';
  return bits === 8 ? 'char' : 'short';
}

export function typeName(type: Type): string {
  if (type === VOID) return 'void';
  if (type === I1) return 'bool';
  if (type.kind === 'float') return type.bits === 32 ? 'float' : 'double';
  return `u${signedTypeName(type)}`;
}

/** The same type for use in memory, where the prelude exempts it from C's aliasing rules. */
export function memoryTypeName(type: Type): string {
  return `${type.kind === 'float' ? 'f' : 'u'}${bitWidth(type)}`;
}

/** An undefined value is zero: reading a variable that was never set would let the driver's compiler do anything. */
export function literal(value: Value): Expression {
  const { type } = value;
  const bits = value.kind === 'constant' ? value.bits : 0n;
  if (type === I1) return atom(String(bits !== 0n));
  if (type.kind !== 'float') return unsignedLiteral(bits, type);
  const number = floatFromBits(bits, type.bits);
  if (!Number.isFinite(number)) return call(`as_${typeName(type)}`, unsignedLiteral(bits, type));
  const text = shortestDecimal(number, type.bits).replace(/^-?\d+$/, '$&.0') + (type.bits === 32 ? 'f' : '');
  return { text, isCompound: text.startsWith('-') };
}

function unsignedLiteral(bits: bigint, type: Type): Expression {
  return atom(`${bits < 0x10000n ? bits : `0x${bits.toString(16)}`}${bitWidth(type) === 64 ? 'ul' : 'u'}`);
}
