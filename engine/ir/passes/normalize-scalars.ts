import { present } from '../../expect.ts';
import type { Instruction, IrFunction, Value } from '../ir.ts';
import { operand, resultOf } from '../rewrite.ts';
import { I1, I32, PTR } from '../types.ts';
import { constant } from '../values.ts';
import { integer, lowerInstructions, type Emitter } from './emitter.ts';
import { reemit } from './retype.ts';

/** Makes every cast between a pointer and an integer one with i32, and removes casts that change nothing. */
export function normalizeCasts(fn: IrFunction): void {
  lowerInstructions(fn, (instruction, emit) => {
    if (instruction.op === 'bitcast' && resultOf(instruction).type === operand(instruction, 0).type) {
      return operand(instruction, 0);
    }
    if (instruction.op === 'ptrtoint' && resultOf(instruction).type !== I32) {
      return emit.resize(emit.toBits(operand(instruction, 0)), resultOf(instruction).type);
    }
    if (instruction.op === 'inttoptr' && operand(instruction, 0).type !== I32) {
      return emit.fromBits(emit.resize(operand(instruction, 0), I32), PTR);
    }
    return undefined;
  });
}

/** Leaves i1 a truth value, as targets have it: it is tested, combined, chosen, passed and extended with zeros. */
export function normalizeBooleans(fn: IrFunction): void {
  lowerInstructions(fn, (instruction, emit) => {
    if (instruction.op === 'fcmp' && (instruction.predicate === 'true' || instruction.predicate === 'false')) {
      return constant(I1, instruction.predicate === 'true' ? 1 : 0);
    }
    if (instruction.operands[0]?.type === I1) return lowerUse(instruction, emit);
    if (instruction.result?.type !== I1) return undefined;
    if (instruction.op === 'trunc') return isOdd(emit, operand(instruction, 0));
    const isConversion = instruction.op === 'fptosi' || instruction.op === 'fptoui';
    return isConversion ? isOdd(emit, emit.cast('fptosi', operand(instruction, 0), I32)) : undefined;
  });
}

function isOdd(emit: Emitter, value: Value): Value {
  return emit.compare('ne', emit.and(value, 1), 0);
}

function lowerUse(instruction: Instruction, emit: Emitter): Value | 'drop' | undefined {
  const extended = (isSigned: boolean): Value[] =>
    instruction.operands.map((value) => emit.select(value, integer(I32, isSigned ? -1 : 1), 0));
  switch (instruction.op) {
    case 'add':
    case 'sub':
      return emit.xor(operand(instruction, 0), operand(instruction, 1));
    case 'mul':
      return emit.and(operand(instruction, 0), operand(instruction, 1));
    // These are defined only for a shift by 0 and a division by 1.
    case 'shl':
    case 'lshr':
    case 'ashr':
    case 'udiv':
    case 'sdiv':
      return operand(instruction, 0);
    case 'urem':
    case 'srem':
      return constant(I1, 0);
    case 'sext':
      return emit.select(operand(instruction, 0), integer(resultOf(instruction).type, -1), 0);
    case 'icmp':
      return present(reemit(instruction, emit, extended(instruction.predicate.startsWith('s'))));
    case 'sitofp':
    case 'uitofp':
      return present(reemit(instruction, emit, extended(instruction.op === 'sitofp')));
    case 'switch':
      reemit({ ...instruction, cases: instruction.cases.map((each) => each & 1n) }, emit, extended(false));
      return 'drop';
    default:
      return undefined;
  }
}
