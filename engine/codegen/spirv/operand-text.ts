/** Operands as `spirv-dis` spells them. */
import { floatFromBits } from '../float-text.ts';
import type { NumberType, Operand } from './decode.ts';
import type { Id } from './module-writer.ts';

const FLOAT_FORMATS = {
  16: { digits: 0, fractionBits: 10, bias: 15 },
  32: { digits: 9, fractionBits: 23, bias: 127 },
  64: { digits: 17, fractionBits: 52, bias: 1023 },
} as const;

export function operandText(operand: Operand, nameOf: (id: Id) => string): string {
  switch (operand.kind) {
    case 'string':
      return `"${operand.text.replace(/["\\]/g, '\\$&')}"`;
    case 'literal':
      return literalText(operand.bits, operand.type);
    case 'type':
    case 'id':
      return nameOf(operand.word);
    case 'number':
      return String(operand.word);
    case 'enumerant':
      return operand.name;
    case 'raw':
      return `!${operand.word}`;
  }
}

function literalText(bits: bigint, { isFloat, isSigned, width }: NumberType): string {
  if (!isFloat) return String(isSigned ? BigInt.asIntN(width, bits) : bits);
  if (width !== 16 && width !== 32 && width !== 64) return `!${bits}`;
  const { digits, fractionBits, bias } = FLOAT_FORMATS[width];
  const sign = bits >> BigInt(width - 1) ? '-' : '';
  const magnitude = BigInt.asUintN(width - 1, bits);
  const [exponent, fraction] = [Number(magnitude >> BigInt(fractionBits)), BigInt.asUintN(fractionBits, bits)];
  if (exponent === 2 * bias + 1)
    return sign + hexadecimal(fraction | (1n << BigInt(fractionBits)), bias + 1 - fractionBits);
  if (exponent === 0 && fraction !== 0n) return sign + hexadecimal(fraction, 1 - bias - fractionBits);
  if (width === 16)
    return sign + (exponent === 0 ? '0x0p+0' : hexadecimal(fraction | (1n << 10n), exponent - bias - fractionBits));
  return sign + decimal(floatFromBits(magnitude, width), digits);
}

/** `significand` times two to the `scale`, for the numbers that have no decimal form: infinities, NaNs, subnormals and halves. */
function hexadecimal(significand: bigint, scale: number): string {
  const fractionBits = significand.toString(2).length - 1;
  const digits = (significand << BigInt(-fractionBits & 3)).toString(16).slice(1);
  const exponent = scale + fractionBits;
  return `0x${withoutTrailingZeros(`1.${digits}`)}p${exponent < 0 ? '' : '+'}${exponent}`;
}

/** As C's `%g`, which rounds a tie to even where JavaScript rounds it up. */
function decimal(number: number, digits: number): string {
  const tie = new RegExp(`^(.{${digits}}[02468])50*e(.*)`).exec(number.toExponential(100));
  const [mantissa = '', power = ''] = tie?.slice(1) ?? number.toExponential(digits - 1).split('e');
  const exponent = Number(power);
  if (exponent < -4 || exponent >= digits)
    return `${withoutTrailingZeros(mantissa)}e${power.charAt(0)}${power.slice(1).padStart(2, '0')}`;
  const figures = '0'.repeat(Math.max(-exponent, 0)) + mantissa.replace('.', '');
  const point = Math.max(exponent, 0) + 1;
  return withoutTrailingZeros(`${figures.slice(0, point)}.${figures.slice(point)}`);
}

function withoutTrailingZeros(text: string): string {
  return text.includes('.') ? text.replace(/\.?0*$/, '') : text;
}
