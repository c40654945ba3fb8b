/** Finds whether a kernel's work-items can share a vector. */
import { removeUnreachableBlocks } from '../../../ir/control-flow.ts';
import type { Instruction, IrFunction, Value } from '../../../ir/ir.ts';
import { removeDeadCode } from '../../../ir/passes/remove-dead-code.ts';
import { scalarize } from '../../../ir/passes/scalarize.ts';
import { cloneFunction, instructionsOf, resultOf, rewriteInstructions } from '../../../ir/rewrite.ts';
import { F32, F64, I1, I16, I32, I64, I8, PTR, type Type } from '../../../ir/types.ts';

const LANE_TYPES: readonly Type[] = [I1, I8, I16, I32, I64, F32, F64, PTR];
/** Each lane has its own variables on the thread's stack. */
const MOST_PRIVATE_BYTES = 64 << 10;

/** A copy whose values are all scalars, if its work-items can share a vector. */
export function prepareForLanes(kernel: IrFunction): IrFunction | undefined {
  const fn = cloneFunction(kernel);
  removeUnreachableBlocks(fn);
  scalarize(fn);
  // The size of a sub-group may have become a constant only after LLVM froze it.
  rewriteInstructions(fn, ({ op, operands: [value] }) =>
    op === 'freeze' && value?.kind === 'constant' ? value : undefined,
  );
  removeDeadCode(fn);
  const instructions = instructionsOf(fn);
  const used = new Set(instructions.flatMap(({ operands }) => operands));
  const privateBytes = instructions.reduce((bytes, each) => bytes + (each.op === 'alloca' ? each.size : 0), 0);
  return privateBytes <= MOST_PRIVATE_BYTES && instructions.every((each) => suitsLanes(each, used)) ? fn : undefined;
}

/** A lane that waited for another, by what an atomic or volatile access reads, would wait for ever. */
function suitsLanes(instruction: Instruction, used: ReadonlySet<Value>): boolean {
  const { result, operands } = instruction;
  if (![...operands, ...(result ? [result] : [])].every(({ type }) => LANE_TYPES.includes(type))) return false;
  switch (instruction.op) {
    case 'atomicrmw':
      return !used.has(resultOf(instruction));
    case 'cmpxchg':
      return false;
    case 'load':
    case 'store':
      return !instruction.ordering && !instruction.volatile && (result ?? operands[0])?.type !== I1;
    case 'ptrtoint':
    case 'inttoptr':
      return [result, ...operands].some((value) => value?.type === I32);
    case 'call':
      // Without a pointer, a function can do nothing but give its result. Truth values cannot go through memory.
      return (
        result !== undefined &&
        [result, ...operands].every(({ type, kind }) => type !== I1 || kind === 'constant') &&
        operands.every(({ type }) => type !== PTR)
      );
    default:
      return true;
  }
}
