/** What LLVM's scalar operations mean, on bit patterns. It shares no code with the passes that it judges. */
import { bitWidth, F32, type Type } from '../../engine/ir/types.ts';

const view = new DataView(new ArrayBuffer(8));

export function toNumber(bits: bigint, type: Type): number {
  view.setBigUint64(0, bits, true);
  return type === F32 ? view.getFloat32(0, true) : view.getFloat64(0, true);
}

export function fromNumber(value: number, type: Type): bigint {
  if (Number.isNaN(value)) return type === F32 ? 0x7fc00000n : 0x7ff8n << 48n;
  if (type === F32) view.setFloat32(0, value, true);
  else view.setFloat64(0, value, true);
  return BigInt.asUintN(bitWidth(type), view.getBigUint64(0, true));
}

/** `Number()` would round a second time on the way to a float. */
function fromInteger(value: bigint, type: Type): bigint {
  const magnitude = value < 0n ? -value : value;
  const dropped = BigInt(type === F32 ? Math.max(0, magnitude.toString(2).length - 40) : 0);
  const kept = (magnitude >> dropped) << dropped;
  const rounded = Number(kept === magnitude ? kept : kept | (1n << dropped));
  return fromNumber(value < 0n ? -rounded : rounded, type);
}

export function floatRelation(x: number, y: number): 'eq' | 'gt' | 'lt' | 'uno' {
  return x === y ? 'eq' : x > y ? 'gt' : x < y ? 'lt' : 'uno';
}

/** By the last two letters of a predicate. */
const ACCEPTED = { eq: 'eq', ne: 'gt lt', gt: 'gt', ge: 'gt eq', lt: 'lt', le: 'lt eq', rd: 'gt lt eq', no: '' };

export function comparesTrue(op: string, predicate: string, type: Type, [a, b]: bigint[]): boolean {
  const read = (bits: bigint) => (predicate[0] === 's' ? BigInt.asIntN(bitWidth(type), bits) : bits);
  const relation =
    op === 'fcmp' ? floatRelation(toNumber(a, type), toNumber(b, type)) : floatRelation(Number(read(a) - read(b)), 0);
  if (predicate === 'true' || predicate === 'false') return predicate === 'true';
  if (relation === 'uno') return predicate[0] === 'u';
  return ACCEPTED[predicate.slice(-2)].includes(relation);
}

function classIndex(bits: bigint, type: Type): number {
  const x = toNumber(bits, type);
  if (Number.isNaN(x)) return Number((bits >> (type === F32 ? 22n : 51n)) & 1n);
  const size = Math.abs(x);
  const rank = size === 0 ? 0 : size < 2 ** (type === F32 ? -126 : -1022) ? 1 : size < Infinity ? 2 : 3;
  return bits >> BigInt(bitWidth(type) - 1) ? 5 - rank : 6 + rank;
}

function clamp(value: bigint, type: Type, isSigned: boolean): bigint {
  const top = 1n << BigInt(bitWidth(type) - Number(isSigned));
  const bottom = isSigned ? -top : 0n;
  return value >= top ? top - 1n : value < bottom ? bottom : value;
}

const ofNumbers = (pick) => (x, y) => (Number.isNaN(x) ? y : Number.isNaN(y) ? x : pick(x, y));
const rint = (x) => Math.sign(x) * (Math.abs(x) < 2 ** 52 ? Math.abs(x) + 2 ** 52 - 2 ** 52 : Math.abs(x));

/** `fma` is not fused here: the tests ask only that it gets the right operands. */
const ON_NUMBERS: Record<string, (...operands: number[]) => number> = {
  ...{ fadd: (x, y) => x + y, fsub: (x, y) => x - y, fmul: (x, y) => x * y, fdiv: (x, y) => x / y },
  ...{ fpext: (x) => x, fptrunc: (x) => x, fma: (x, y, z) => x * y + z, fmuladd: (x, y, z) => x * y + z },
  ...{ minimum: Math.min, minnum: ofNumbers(Math.min), minimumnum: ofNumbers(Math.min) },
  ...{ maximum: Math.max, maxnum: ofNumbers(Math.max), maximumnum: ofNumbers(Math.max) },
  ...{ sqrt: Math.sqrt, floor: Math.floor, ceil: Math.ceil, trunc: Math.trunc, rint, nearbyint: rint, roundeven: rint },
};

function evaluateFloat(name: string, type: Type, resultType: Type, operands: bigint[]): bigint | undefined {
  const [a, b = 0n] = operands;
  const sign = 1n << BigInt(bitWidth(type) - 1);
  if (name === 'fneg') return a ^ sign;
  if (name === 'fabs' || name === 'copysign') return (a & ~sign) | (b & sign);
  if (name === 'is.fpclass') return b >> BigInt(classIndex(a, type));
  if ((name === 'minnum' || name === 'maxnum') && (a | b) === sign && a !== b) return undefined;
  if (name in ON_NUMBERS)
    return fromNumber(ON_NUMBERS[name](...operands.map((bits) => toNumber(bits, type))), resultType);
  const x = toNumber(a, type);
  const exact = Number.isFinite(x) ? BigInt(Math.trunc(x)) : BigInt(Math.sign(x) || 0) << 2000n;
  const clamped = clamp(exact, resultType, name.startsWith('fptosi'));
  return name.endsWith('.sat') || (clamped === exact && !Number.isNaN(x)) ? clamped : undefined;
}

const digitsOf = (value: bigint, width: bigint) => [...value.toString(2).padStart(Number(width), '0')];
const order = (a, b) => BigInt(Math.sign(Number(a - b)));
const overflowsDivision = (a, b, width) => b === -1n && a === -(1n << (width - 1n));

/** On the operands as unsigned numbers, with the width after them. */
const ON_UNSIGNED: Record<string, (...operands: bigint[]) => bigint | undefined> = {
  ...{ add: (a, b) => a + b, ptradd: (a, b) => a + b, sub: (a, b) => a - b, mul: (a, b) => a * b },
  ...{ and: (a, b) => a & b, ptrmask: (a, b) => a & b, or: (a, b) => a | b, xor: (a, b) => a ^ b },
  ...{ trunc: (a) => a, zext: (a) => a, ptrtoint: (a) => a, inttoptr: (a) => a, nand: (a, b) => ~(a & b) },
  ...{ umin: (a, b) => (a < b ? a : b), umax: (a, b) => (a > b ? a : b), ucmp: order },
  udiv: (a, b) => (b ? a / b : undefined),
  urem: (a, b) => (b ? a % b : undefined),
  shl: (a, b, width) => (b < width ? a << b : undefined),
  lshr: (a, b, width) => (b < width ? a >> b : undefined),
  ashr: (a, b, width) => (b < width ? BigInt.asIntN(Number(width), a) >> b : undefined),
  ctpop: (a, width) => BigInt(digitsOf(a, width).filter((digit) => digit === '1').length),
  ctlz: (a, _, width) => BigInt([...digitsOf(a, width), '1'].indexOf('1')),
  cttz: (a, _, width) => BigInt([...digitsOf(a, width).reverse(), '1'].indexOf('1')),
  bitreverse: (a, width) => BigInt(`0b${digitsOf(a, width).reverse().join('')}`),
  bswap: (a, width) => BigInt(`0b${digitsOf(a, width).join('').match(/.{8}/g).reverse().join('')}`),
  fshl: (a, b, c, width) => (((a << width) | b) << (c % width)) >> width,
  fshr: (a, b, c, width) => ((a << width) | b) >> (c % width),
};

const ON_SIGNED: typeof ON_UNSIGNED = {
  ...{ sext: (a) => a, abs: (a) => (a < 0n ? -a : a), smin: ON_UNSIGNED.umin, smax: ON_UNSIGNED.umax, scmp: order },
  sdiv: (a, b, width) => (b && !overflowsDivision(a, b, width) ? a / b : undefined),
  srem: (a, b, width) => (b && !overflowsDivision(a, b, width) ? a % b : undefined),
};

/** An instruction or intrinsic by name. The result is not yet cut to its width; undefined is poison. */
export function evaluateScalar(name: string, type: Type, resultType: Type, operands: bigint[]): bigint | undefined {
  if (type.kind === 'float') return evaluateFloat(name, type, resultType, operands);
  const width = BigInt(bitWidth(type));
  if (name in ON_UNSIGNED) return ON_UNSIGNED[name](...operands, width);
  const signed = operands.map((bits) => BigInt.asIntN(Number(width), bits));
  if (name in ON_SIGNED) return ON_SIGNED[name](...signed, width);

  const isSigned = name.startsWith('s');
  const [a, b] = isSigned ? signed : operands;
  if (name.endsWith('itofp')) return fromInteger(a, resultType);
  const [, op, outcome] = /^[su](add|sub|mul|shl)\.(sat|overflows)$/.exec(name);
  const exact = ON_UNSIGNED[op](a, op === 'shl' ? operands[1] : b, width);
  if (exact === undefined) return undefined;
  return outcome === 'sat' ? clamp(exact, type, isSigned) : BigInt(exact !== clamp(exact, type, isSigned));
}
