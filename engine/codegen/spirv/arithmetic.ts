import { present } from '../../expect.ts';
import { llvmIntrinsicName } from '../../ir/intrinsics.ts';
import type { Instruction, InstructionOf, IntPredicate } from '../../ir/ir.ts';
import { operand, resultOf } from '../../ir/rewrite.ts';
import { I1 } from '../../ir/types.ts';
import { integer } from '../../ir/passes/emitter.ts';
import type { CodeWriter } from './code-writer.ts';
import { Enumerations, type Enumerant, type Opcode } from './grammar.ts';

type Opcodes = Readonly<Record<string, Opcode>>;

const OPERATIONS: Opcodes = {
  ptradd: 'IAdd',
  add: 'IAdd',
  sub: 'ISub',
  mul: 'IMul',
  udiv: 'UDiv',
  sdiv: 'SDiv',
  urem: 'UMod',
  srem: 'SRem',
  shl: 'ShiftLeftLogical',
  lshr: 'ShiftRightLogical',
  ashr: 'ShiftRightArithmetic',
  and: 'BitwiseAnd',
  or: 'BitwiseOr',
  xor: 'BitwiseXor',
  fadd: 'FAdd',
  fsub: 'FSub',
  fmul: 'FMul',
  fdiv: 'FDiv',
  fneg: 'FNegate',
  select: 'Select',
  trunc: 'UConvert',
  zext: 'UConvert',
  sext: 'SConvert',
  fptrunc: 'FConvert',
  fpext: 'FConvert',
  fptoui: 'ConvertFToU',
  fptosi: 'ConvertFToS',
  uitofp: 'ConvertUToF',
  sitofp: 'ConvertSToF',
  bitcast: 'Bitcast',
};

const LOGICAL_OPERATIONS: Opcodes = { and: 'LogicalAnd', or: 'LogicalOr', xor: 'LogicalNotEqual', select: 'Select' };

const INT_COMPARISONS: Record<IntPredicate, Opcode> = {
  eq: 'IEqual',
  ne: 'INotEqual',
  ugt: 'UGreaterThan',
  uge: 'UGreaterThanEqual',
  ult: 'ULessThan',
  ule: 'ULessThanEqual',
  sgt: 'SGreaterThan',
  sge: 'SGreaterThanEqual',
  slt: 'SLessThan',
  sle: 'SLessThanEqual',
};

const FLOAT_COMPARISONS: Opcodes = {
  ord: 'Ordered',
  uno: 'Unordered',
  oeq: 'FOrdEqual',
  one: 'FOrdNotEqual',
  ogt: 'FOrdGreaterThan',
  oge: 'FOrdGreaterThanEqual',
  olt: 'FOrdLessThan',
  ole: 'FOrdLessThanEqual',
  ueq: 'FUnordEqual',
  une: 'FUnordNotEqual',
  ugt: 'FUnordGreaterThan',
  uge: 'FUnordGreaterThanEqual',
  ult: 'FUnordLessThan',
  ule: 'FUnordLessThanEqual',
};

/** The other intrinsics have LLVM's name. */
const EXTENDED_NAMES: Readonly<Record<string, Enumerant<'OpenClStd'>>> = {
  fmuladd: 'fma',
  minnum: 'fmin',
  maxnum: 'fmax',
  smin: 's_min',
  smax: 's_max',
  umin: 'u_min',
  umax: 'u_max',
  ctlz: 'clz',
  ctpop: 'popcount',
};
const EXTENDED_NUMBERS: Readonly<Record<string, number>> = Enumerations.OpenClStd;

/** Whatever computes a value from its operands alone. */
export function writeArithmetic(out: CodeWriter, instruction: Instruction): void {
  if (instruction.op === 'call') return writeIntrinsic(out, instruction);
  const operands = instruction.operands.map(out.idOf);
  if (instruction.op === 'zext' && operand(instruction, 0).type === I1) {
    const [one, zero] = [integer(resultOf(instruction).type, 1), integer(resultOf(instruction).type, 0)];
    return out.define(instruction, 'Select', ...operands, out.idOf(one), out.idOf(zero));
  }
  out.define(instruction, present(opcodeOf(instruction), `SPIR-V for ${instruction.op}`), ...operands);
}

function opcodeOf(instruction: Instruction): Opcode | undefined {
  if (instruction.op === 'icmp') return INT_COMPARISONS[instruction.predicate];
  if (instruction.op === 'fcmp') return FLOAT_COMPARISONS[instruction.predicate];
  return (resultOf(instruction).type === I1 ? LOGICAL_OPERATIONS : OPERATIONS)[instruction.op];
}

function writeIntrinsic(out: CodeWriter, call: InstructionOf<'call'>): void {
  const name = llvmIntrinsicName(call.callee) ?? call.callee;
  const number = present(EXTENDED_NUMBERS[EXTENDED_NAMES[name] ?? name], `SPIR-V for ${call.callee}`);
  // The flag of `ctlz` only permits a result for zero to be anything.
  const operands = call.operands.filter(({ type }) => type !== I1);
  out.define(call, 'ExtInst', out.module.openClStd(), number, ...operands.map(out.idOf));
}
