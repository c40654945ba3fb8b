/**
 * Drivers inline every call, and a software `double` operation is some 300 instructions, so a few polynomials would take
 * them minutes to compile. Here a run of such operations becomes a table of steps, and a loop with one call of each kind.
 */
import { present } from '../../../expect.ts';
import { entryOf } from '../../../ir/control-flow.ts';
import type { BinaryOp, Instruction, IrFunction, Value } from '../../../ir/ir.ts';
import { lowerInstructions, type Emitter } from '../../../ir/passes/emitter.ts';
import { splitMultiplyAdds } from '../../../ir/passes/split-multiply-adds.ts';
import { instructionsOf, operand, resultOf } from '../../../ir/rewrite.ts';
import { F64, I32, I64, PTR } from '../../../ir/types.ts';
import { i32, register } from '../../../ir/values.ts';

/** A function with fewer operations than this compiles quickly as it is, and runs faster. */
const FEWEST_IN_FUNCTION = 16;
const SHORTEST_RUN = 3;
const LONGEST_RUN = 32;

/** A subtraction is an addition whose step has the sign bit set. */
const KINDS: Readonly<Record<string, BinaryOp>> = { fadd: 'fadd', fsub: 'fadd', fmul: 'fmul', fdiv: 'fdiv' };
const SIGN_BIT = 2 ** 31;

/** The table is a word for each step, and then slots of 8 bytes: first the steps' results, and then their other operands. */
const FIRST_SLOT = 4 * LONGEST_RUN;

export function rollDoubleArithmetic(fn: IrFunction): void {
  splitMultiplyAdds(fn, [F64]);
  if (instructionsOf(fn).filter(isStep).length < FEWEST_IN_FUNCTION) return;
  const table = register(PTR, 'table');
  let size = 0;
  const run: Instruction[] = [];
  const finishRun = (emit: Emitter): void => {
    const steps = run.splice(0);
    if (steps.length >= SHORTEST_RUN) size = Math.max(size, emitLoop(emit, table, steps));
    else for (const step of steps) emit.append(step);
  };

  // The steps are pure, so they can wait until something else needs one of them, or the block ends.
  lowerInstructions(fn, (instruction, emit) => {
    if (isStep(instruction)) {
      if (run.push(instruction) === LONGEST_RUN) finishRun(emit);
      return 'drop';
    }
    const endsBlock = 'targets' in instruction || instruction.op === 'ret' || instruction.op === 'unreachable';
    if (endsBlock || run.some((step) => instruction.operands.includes(resultOf(step)))) finishRun(emit);
    return undefined;
  });
  entryOf(fn).instructions.unshift({ op: 'alloca', size, align: 8, result: table, operands: [] });
}

function isStep({ op, result }: Instruction): boolean {
  return op in KINDS && result?.type === F64;
}

/** Gives the size of the table. */
function emitLoop(emit: Emitter, table: Value, steps: readonly Instruction[]): number {
  const kinds = [...new Set(steps.map(({ op }) => present(KINDS[op])))];
  const slots: Value[] = steps.map(resultOf);
  const fixedSlot = (slot: number): Value => emit.offset(table, FIRST_SLOT + 8 * slot);
  const slotAt = (slot: Value): Value =>
    emit.value({ op: 'ptradd' }, PTR, [fixedSlot(0), emit.binary('shl', slot, 3, ['nsw'])], ['inbounds']);
  const slotOf = (value: Value): number => {
    if (!slots.includes(value)) emit.store(value, fixedSlot(slots.push(value) - 1));
    return slots.indexOf(value);
  };
  for (const [index, step] of steps.entries()) {
    const fields = slotOf(operand(step, 0)) | (slotOf(operand(step, 1)) << 8);
    const kind = kinds.indexOf(present(KINDS[step.op])) << 16;
    emit.store(i32(fields + kind + (step.op === 'fsub' ? SIGN_BIT : 0)), emit.offset(table, 4 * index));
  }

  emit.loop('step', [i32(0)], ([index], exitIf) => {
    const step = emit.load(I32, emit.offset(table, emit.shl(index, 2)));
    const field = (shift: number): Value => emit.and(emit.lshr(step, shift), 0xff);
    const left = emit.load(F64, slotAt(field(0)));
    const sign = emit.shl(emit.resize(emit.and(step, SIGN_BIT), I64), 32);
    const right = emit.fromBits(emit.xor(emit.load(I64, slotAt(field(8))), sign), F64);
    for (const [kind, op] of kinds.entries()) {
      const [chosen, next] = [emit.addBlock(op), emit.addBlock('next')];
      emit.branch(emit.compare('eq', field(16), kind), chosen, next);
      emit.block = chosen;
      emit.store(emit.binary(op, left, right), slotAt(index));
      emit.jump(next);
      emit.block = next;
    }
    exitIf(emit.compare('eq', index, steps.length - 1));
    return [emit.add(index, 1)];
  });

  for (const [slot, { result }] of steps.entries())
    emit.append({ op: 'load', align: 8, result, operands: [fixedSlot(slot)] });
  return FIRST_SLOT + 8 * slots.length;
}
