import { present } from '../../expect.ts';
import { llvmIntrinsicName } from '../../ir/intrinsics.ts';
import type { BinaryOp, CastOp, FloatPredicate, Instruction, InstructionOf, Value } from '../../ir/ir.ts';
import { operand, resultOf } from '../../ir/rewrite.ts';
import { I1 } from '../../ir/types.ts';
import { constant, signedValue } from '../../ir/values.ts';
import { floatRelation, integerRelation } from '../relations.ts';
import { call, cast, compound, grouped, infix, not, signedTypeName, typeName, type Expression } from './syntax.ts';

export type ExpressionOf = (value: Value) => Expression;

const OPERATORS: Record<BinaryOp | 'ptradd', string> = {
  ptradd: '+',
  add: '+',
  sub: '-',
  mul: '*',
  udiv: '/',
  sdiv: '/',
  urem: '%',
  srem: '%',
  shl: '<<',
  lshr: '>>',
  ashr: '>>',
  and: '&',
  or: '|',
  xor: '^',
  fadd: '+',
  fsub: '-',
  fmul: '*',
  fdiv: '/',
};

/** The other intrinsics have LLVM's name. */
const FUNCTIONS: Readonly<Record<string, string>> = {
  fmuladd: 'fma',
  minnum: 'fmin',
  maxnum: 'fmax',
  umin: 'min',
  umax: 'max',
  ctpop: 'popcount',
};

/** Whatever computes a value from its operands alone. */
export function arithmetic(instruction: Instruction, expressionOf: ExpressionOf): Expression {
  const at = (index: number): Expression => expressionOf(operand(instruction, index));
  switch (instruction.op) {
    case 'fneg':
      return compound(`-${grouped(at(0))}`);
    case 'select':
      return compound(`${grouped(at(0))} ? ${grouped(at(1))} : ${grouped(at(2))}`);
    case 'icmp': {
      const side = (index: number): Expression =>
        instruction.predicate.startsWith('s') ? signed(operand(instruction, index), expressionOf) : at(index);
      return infix(side(0), integerRelation(instruction.predicate), side(1));
    }
    case 'fcmp':
      return compareFloats(instruction.predicate, at(0), at(1));
    case 'call':
      return intrinsic(instruction, expressionOf);
    default:
      return instruction.op in OPERATORS
        ? binary(instruction, instruction.op as keyof typeof OPERATORS, expressionOf)
        : conversion(instruction, instruction.op as CastOp, expressionOf);
  }
}

export function signed(value: Value, expressionOf: ExpressionOf): Expression {
  return cast(signedTypeName(value.type), expressionOf(value));
}

function binary(instruction: Instruction, op: keyof typeof OPERATORS, expressionOf: ExpressionOf): Expression {
  const [left, right] = [operand(instruction, 0), operand(instruction, 1)];
  if (op === 'sdiv' || op === 'srem' || op === 'ashr') {
    const second = op === 'ashr' ? expressionOf(right) : signed(right, expressionOf);
    return cast(typeName(left.type), infix(signed(left, expressionOf), OPERATORS[op], second));
  }
  if (right.kind === 'constant' && signedValue(right) < 0n) {
    if (op === 'xor' && left.type === I1) return not(expressionOf(left));
    if (op === 'add' || op === 'ptradd')
      return infix(expressionOf(left), '-', expressionOf(constant(right.type, -right.bits)));
  }
  return infix(expressionOf(left), OPERATORS[op], expressionOf(right));
}

function compareFloats(predicate: FloatPredicate, left: Expression, right: Expression): Expression {
  switch (predicate) {
    case 'ord':
      return call('isordered', left, right);
    case 'uno':
      return call('isunordered', left, right);
    case 'one':
      return call('islessgreater', left, right);
    case 'ueq':
      return not(call('islessgreater', left, right));
    default: {
      const { operator, isNegated } = floatRelation(predicate);
      return isNegated ? not(infix(left, operator, right)) : infix(left, operator, right);
    }
  }
}

function conversion(instruction: Instruction, op: CastOp, expressionOf: ExpressionOf): Expression {
  const [source, { type }] = [operand(instruction, 0), resultOf(instruction)];
  switch (op) {
    case 'bitcast':
      return call(`as_${typeName(type)}`, expressionOf(source));
    case 'sext':
    case 'sitofp':
      return cast(typeName(type), signed(source, expressionOf));
    case 'fptosi':
      return cast(typeName(type), cast(signedTypeName(type), expressionOf(source)));
    default:
      return cast(typeName(type), expressionOf(source));
  }
}

function intrinsic(instruction: InstructionOf<'call'>, expressionOf: ExpressionOf): Expression {
  const name = present(llvmIntrinsicName(instruction.callee), `OpenCL C for ${instruction.callee}`);
  if (name === 'ctlz') return call('clz', expressionOf(operand(instruction, 0)));
  if (name !== 'smin' && name !== 'smax')
    return call(FUNCTIONS[name] ?? name, ...instruction.operands.map(expressionOf));
  const extremum = call(name.slice(1), ...instruction.operands.map((value) => signed(value, expressionOf)));
  return cast(typeName(resultOf(instruction).type), extremum);
}
