/** Takes the marks that describe values out of a kernel, so that its pointers can be followed. */
import type { LocalVariable } from '../../check/abi.ts';
import type { SourceLocation } from '../../diagnostic.ts';
import { Builder, newBlock } from '../../ir/builder.ts';
import { entryOf } from '../../ir/control-flow.ts';
import type { Instruction, IrFunction, Value } from '../../ir/ir.ts';
import { instructionsOf, isCallTo, operand, resultOf, rewriteInstructions } from '../../ir/rewrite.ts';
import { PTR, roundUp } from '../../ir/types.ts';
import { i32 } from '../../ir/values.ts';
import { constantArgument, LOCAL_ALIGNMENT, LOCAL_VARIABLE } from '../lay-out-local-memory.ts';
import { Mark } from './marks.ts';

export interface Subscript {
  readonly index: Value;
  readonly size: Value;
  readonly dimension: Value;
}

export interface Marks {
  /** By the pointer to the element, which is now a `ptradd` of nothing. */
  readonly subscripts: ReadonlyMap<Value, Subscript>;
  readonly scalars: ReadonlySet<Value>;
  readonly variables: readonly LocalVariable[];
}

/** Keeps the end of one variable from being taken for the start of the next. */
const GAP_BYTES = 4;

export function takeMarks(fn: IrFunction): Marks {
  const variables = gatherLocalVariables(fn);
  const subscripts = new Map<Value, Subscript>();
  const scalars = new Set<Value>();
  rewriteInstructions(fn, (instruction, builder) => {
    if (instruction.op === 'call' && instruction.callee.startsWith(Mark.scalar)) {
      scalars.add(operand(instruction, 0));
      return 'drop';
    }
    // Without their promises, addresses outside an object are still addresses.
    if (instruction.op === 'ptradd') instruction.flags = undefined;
    if (!isCallTo(instruction, Mark.element)) return undefined;
    const result = resultOf(instruction);
    const [index, size, dimension] = [operand(instruction, 1), operand(instruction, 2), operand(instruction, 3)];
    subscripts.set(result, { index, size, dimension });
    builder.append({ op: 'ptradd', result, operands: [operand(instruction, 0), i32(0)] });
    return 'drop';
  });
  return { subscripts, scalars, variables };
}

/** Puts all that a work-group shares into one local variable, where each part's place is known. */
function gatherLocalVariables(fn: IrFunction): LocalVariable[] {
  const instructions = instructionsOf(fn);
  const shared = new Map<Value | undefined, SourceLocation | undefined>(
    instructions.filter((each) => isCallTo(each, Mark.shared)).map((mark) => [operand(mark, 0), mark.location]),
  );
  const placed = new Map<Instruction, LocalVariable>();
  let end = 0;
  const place = (source: Instruction, size: number, align: number, location: SourceLocation | undefined): void => {
    const offset = roundUp(end, Math.max(align, 4));
    placed.set(source, { offset, size, location });
    end = offset + size + GAP_BYTES;
  };
  for (const each of instructions) {
    if (each.op === 'alloca' && shared.has(each.result)) place(each, each.size, each.align, shared.get(each.result));
    if (isCallTo(each, LOCAL_VARIABLE))
      place(each, constantArgument(each, 0), constantArgument(each, 1), each.location);
  }

  const prologue = new Builder(newBlock(''));
  const all = prologue.call(LOCAL_VARIABLE, PTR, [i32(end), i32(LOCAL_ALIGNMENT)]);
  rewriteInstructions(fn, (instruction, builder) => {
    const variable = placed.get(instruction);
    return variable
      ? builder.offset(all, i32(variable.offset))
      : isCallTo(instruction, Mark.shared)
        ? 'drop'
        : undefined;
  });
  if (placed.size > 0) entryOf(fn).instructions.unshift(...prologue.block.instructions);
  return [...placed.values()];
}
