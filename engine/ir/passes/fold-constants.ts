import type { Instruction, IntPredicate, ScalarConstant, Value } from '../ir.ts';
import { bitWidth, type Type } from '../types.ts';
import { PairIntrinsic } from '../intrinsics.ts';
import { signedValue } from '../values.ts';
import { integer } from './emitter.ts';

/** The result of an integer operation or a reinterpretation whose operands are all constants. */
export function foldConstants(instruction: Instruction, type: Type): Value | undefined {
  const constants = instruction.operands.filter((value) => value.kind === 'constant');
  const [left, right] = constants;
  if (!left || constants.length < instruction.operands.length) return undefined;
  if (type.kind !== 'int' && type.kind !== 'ptr' && type.kind !== 'float') return undefined;
  const bits = right ? foldBinary(instruction, left, right) : foldUnary(instruction, left);
  return bits === undefined ? undefined : integer(type, bits);
}

function foldUnary(instruction: Instruction, value: ScalarConstant): bigint | undefined {
  switch (instruction.op) {
    case 'trunc':
    case 'zext':
    case 'bitcast':
    case 'ptrtoint':
    case 'inttoptr':
      return value.bits;
    case 'sext':
      return signedValue(value);
    case 'call':
      if (instruction.callee === PairIntrinsic.low) return value.bits;
      return instruction.callee === PairIntrinsic.high ? value.bits >> 32n : undefined;
    default:
      return undefined;
  }
}

function foldBinary(instruction: Instruction, left: ScalarConstant, right: ScalarConstant): bigint | undefined {
  const [a, b] = [left.bits, right.bits];
  // A shift that is too long and a division by zero may give anything.
  const amount = b % BigInt(bitWidth(left.type));
  switch (instruction.op) {
    case 'add':
    case 'ptradd':
      return a + b;
    case 'sub':
      return a - b;
    case 'mul':
      return a * b;
    case 'and':
      return a & b;
    case 'or':
      return a | b;
    case 'xor':
      return a ^ b;
    case 'shl':
      return a << amount;
    case 'lshr':
      return a >> amount;
    case 'ashr':
      return signedValue(left) >> amount;
    case 'udiv':
      return b && a / b;
    case 'urem':
      return b && a % b;
    case 'sdiv':
      return b && signedValue(left) / signedValue(right);
    case 'srem':
      return b && signedValue(left) % signedValue(right);
    case 'icmp': {
      const isSigned = instruction.predicate.startsWith('s');
      return BigInt(holdsFor(instruction.predicate, isSigned ? signedValue(left) - signedValue(right) : a - b));
    }
    case 'call':
      return instruction.callee === PairIntrinsic.make ? a | (b << 32n) : undefined;
    default:
      return undefined;
  }
}

/** `difference` is the left operand less the right one. */
export function holdsFor(predicate: IntPredicate, difference: bigint): boolean {
  if (predicate === 'eq' || predicate === 'ne') return (difference === 0n) === (predicate === 'eq');
  if (difference === 0n) return predicate.endsWith('e');
  return difference < 0n === predicate.includes('l');
}
