/** The instructions that only compute. */
import { present } from '../../../expect.ts';
import { PairIntrinsic } from '../../../ir/intrinsics.ts';
import type { Instruction, Value } from '../../../ir/ir.ts';
import { RECIPROCAL_ROOT } from '../../../ir/passes/reciprocal-roots.ts';
import { isCallTo, operand, resultOf } from '../../../ir/rewrite.ts';
import { bitWidth, I1 } from '../../../ir/types.ts';
import { i32 } from '../../../ir/values.ts';
import { integerRelation } from '../../relations.ts';
import { MULTIPLY_ADD } from '../lower/guard-rounding.ts';
import { Own } from '../lower/operations.ts';
import { call, compound, not, primary, unsigned, type Expression } from '../syntax/expression.ts';
import { compareFloats } from './comparisons.ts';
import { bitsOf, literal, opaqueLiteral, signedLiteral, wgslType } from './literals.ts';

type Spell = (value: Value) => Expression;

const OPERATORS: Readonly<Record<string, string>> = {
  fadd: '+',
  sub: '-',
  fsub: '-',
  mul: '*',
  fmul: '*',
  fdiv: '/',
  and: '&',
  or: '|',
};

/** WGSL's or our helpers' functions, and how many of the intrinsic's operands each takes. */
const FUNCTIONS: Readonly<Record<string, readonly [string, number]>> = {
  'llvm.fabs.f32': ['magnitude', 1],
  'llvm.copysign.f32': ['copy_sign', 2],
  'llvm.sqrt.f32': ['sqrt', 1],
  [RECIPROCAL_ROOT]: ['inverseSqrt', 1],
  'llvm.floor.f32': ['floor', 1],
  'llvm.ceil.f32': ['ceil', 1],
  'llvm.trunc.f32': ['trunc', 1],
  'llvm.rint.f32': ['round', 1],
  'llvm.fma.f32': ['fma', 3],
  [MULTIPLY_ADD]: ['fma', 3],
  'llvm.minnum.f32': ['min_number', 2],
  'llvm.maxnum.f32': ['max_number', 2],
  'llvm.ctpop.i32': ['countOneBits', 1],
  'llvm.ctlz.i32': ['countLeadingZeros', 1],
  'llvm.cttz.i32': ['countTrailingZeros', 1],
  'llvm.umin.i32': ['min', 2],
  'llvm.umax.i32': ['max', 2],
  'llvm.smin.i32': ['min_signed', 2],
  'llvm.smax.i32': ['max_signed', 2],
  [Own.hide]: ['as_is', 1],
  [Own.abs]: ['abs', 1],
  [Own.minus]: ['-', 1],
  [PairIntrinsic.make]: ['vec2u', 2],
};

const MEMBERS: Readonly<Record<string, string>> = { [PairIntrinsic.low]: 'x', [PairIntrinsic.high]: 'y' };

export function isArithmetic(instruction: Instruction): boolean {
  return instruction.op !== 'call' || instruction.callee in FUNCTIONS || instruction.callee in MEMBERS;
}

/** The text holds each operand once, so that an operand may be any expression. */
export function arithmetic(instruction: Instruction, spellValue: Spell): Expression {
  const hidden = !isCallTo(instruction, Own.hide) && instruction.operands.every(({ kind }) => kind !== 'register');
  const spell: Spell = hidden ? opaqueLiteral : spellValue;
  const at = (index: number): Expression => spell(operand(instruction, index));
  const signedAt = (index: number): Expression => {
    const value = operand(instruction, index);
    return value.kind === 'constant' && !hidden ? signedLiteral(value) : call('i32', spell(value));
  };
  const fixedRight = instruction.operands[1]?.kind === 'register' ? undefined : instruction.operands[1];
  const shift = (): Expression => (fixedRight ? literal(i32(Number(bitsOf(fixedRight) % 32n))) : at(1));
  const zeroDivisor = fixedRight && bitsOf(fixedRight) === 0n ? opaqueLiteral(fixedRight) : undefined;
  const { type } = resultOf(instruction);

  switch (instruction.op) {
    case 'add':
    case 'ptradd':
      if (fixedRight && bitsOf(fixedRight) > 1n << 31n) {
        return compound`${at(0)} - ${unsigned((1n << 32n) - bitsOf(fixedRight))}`;
      }
      return compound`${at(0)} + ${at(1)}`;
    case 'xor':
      if (type !== I1) return compound`${at(0)} ^ ${at(1)}`;
      return fixedRight && bitsOf(fixedRight) === 1n ? not(at(0)) : compound`${at(0)} != ${at(1)}`;
    case 'udiv':
    case 'urem':
      return compound`${at(0)} ${instruction.op === 'udiv' ? '/' : '%'} ${zeroDivisor ?? at(1)}`;
    case 'sdiv':
    case 'srem': {
      const divisor = zeroDivisor ? call('i32', zeroDivisor) : signedAt(1);
      return call('u32', compound`${signedAt(0)} ${instruction.op === 'sdiv' ? '/' : '%'} ${divisor}`);
    }
    case 'shl':
      return compound`${at(0)} << ${shift()}`;
    case 'lshr':
      return compound`${at(0)} >> ${shift()}`;
    case 'ashr':
      return call('u32', compound`${signedAt(0)} >> ${shift()}`);
    case 'fneg':
      return call('negated', at(0));
    case 'icmp': {
      const side = instruction.predicate.startsWith('s') ? signedAt : at;
      return compound`${side(0)} ${integerRelation(instruction.predicate)} ${side(1)}`;
    }
    case 'fcmp':
      return compareFloats(instruction.predicate, at(0), at(1), fixedRight && bitsOf(fixedRight));
    case 'select':
      return call('select', at(2), at(1), at(0));
    case 'trunc': {
      const bits = compound`${at(0)} & ${unsigned(2 ** bitWidth(type) - 1)}`;
      return type === I1 ? call('bool', bits) : bits;
    }
    case 'zext':
      return operand(instruction, 0).type === I1 ? call('u32', at(0)) : at(0);
    case 'ptrtoint':
    case 'inttoptr':
      return at(0);
    case 'bitcast':
      return call(`bitcast<${wgslType(type)}>`, at(0));
    case 'fptoui':
      return call('u32', at(0));
    case 'uitofp':
      return call(instruction.flags?.includes('nneg') ? 'f32' : 'nearest_float', at(0));
    case 'fptosi':
      return call('u32', call('i32', at(0)));
    case 'sitofp':
      return call('f32', signedAt(0));
    case 'call': {
      const member = MEMBERS[instruction.callee];
      if (member) return primary`${at(0)}.${member}`;
      const [name, count] = present(FUNCTIONS[instruction.callee], `WGSL for ${instruction.callee}`);
      return call(name, ...instruction.operands.slice(0, count).map(spell));
    }
    default:
      return compound`${at(0)} ${present(OPERATORS[instruction.op], `WGSL for ${instruction.op}`)} ${at(1)}`;
  }
}
