/**
 * A WGSL compiler may treat floats as real numbers: `(x + c) - c` becomes `x`, `(x * y) * y` becomes `x * (y * y)`, `x * 0`
 * becomes 0, and `x / 3` a product. C++ promises each rounding, so where one is at risk, an operand is hidden.
 */
import type { Instruction, IrFunction, Register, Value } from '../../../ir/ir.ts';
import { definitionsOf, isCallTo, rewriteInstructions } from '../../../ir/rewrite.ts';
import { F32 } from '../../../ir/types.ts';
import { bitsOf } from '../emit/literals.ts';
import { Own, wordAccessOf } from './operations.ts';

/** What clang allows to be fused. */
export const MULTIPLY_ADD = 'llvm.fmuladd.f32';

const [SUM, PRODUCT, FUSED] = [1, 2, 4];
const ANY = SUM | PRODUCT | FUSED;
const SIGNIFICAND_BITS = 0x7fffffn;
/** A compiler sees through these to their operands. */
const TRANSPARENT: readonly string[] = ['phi', 'select', 'fneg', 'bitcast'];

export function guardRounding(fn: IrFunction): void {
  const lastSteps = lastStepsOf(definitionsOf(fn));
  rewriteInstructions(fn, (instruction, builder) => {
    const { op, operands } = instruction;
    const allMergers = mergersOf(instruction);
    instruction.operands = operands.map((value, at) => {
      const mergers = allMergers[at];
      if (mergers === undefined) return value;
      const isAtRisk =
        value.kind === 'register'
          ? ((lastSteps.get(value) ?? 0) & mergers) !== 0 || (at === 1 && value === operands[0] && /sub|div/.test(op))
          : bitsOf(value) === 0n || (op === 'fdiv' && at === 1 && !isPowerOfTwo(value));
      return isAtRisk ? builder.call(Own.hide, F32, [value]) : value;
    });
    return undefined;
  });
}

/** For each operand of arithmetic, the kinds of earlier step that a compiler could merge with it. */
function mergersOf(instruction: Instruction): number[] {
  const { op, operands } = instruction;
  // A constant factor may be multiplied out.
  const factor = operands.slice(0, 2).some(({ kind }) => kind === 'constant') ? ANY : PRODUCT;
  // A chain of fused operations is the inner loop of most kernels, and has nothing left to fuse.
  if (isCallTo(instruction, MULTIPLY_ADD)) return [factor, factor, SUM];
  if (isExactScaling(instruction)) return [0, 0];
  if (op === 'fmul' || op === 'fdiv') return [factor, factor];
  return op === 'fadd' || op === 'fsub' ? [ANY, ANY] : [];
}

/** The kinds of rounding step that each value may come straight from. */
function lastStepsOf(definitions: ReadonlyMap<Register, Instruction>): Map<Value, number> {
  const steps = new Map<Value, number>();
  const stepOf = (instruction: Instruction): number => {
    const { op, operands } = instruction;
    const inherited = operands.reduce((all, each) => all | (steps.get(each) ?? 0), 0);
    if (TRANSPARENT.includes(op) || isExactScaling(instruction)) return inherited;
    if (op === 'fadd' || op === 'fsub') return SUM;
    if (op === 'fmul' || op === 'fdiv') return PRODUCT;
    if (isCallTo(instruction, MULTIPLY_ADD)) return FUSED;
    // It may keep private memory in registers.
    return wordAccessOf(instruction)?.memory === 'private' ? ANY : 0;
  };
  for (let changed = true; changed;) {
    changed = false;
    for (const [result, instruction] of definitions) {
      const step = stepOf(instruction);
      changed ||= step !== (steps.get(result) ?? 0);
      steps.set(result, step);
    }
  }
  return steps;
}

function isExactScaling({ op, operands }: Instruction): boolean {
  return op === 'fmul' && operands.some(isPowerOfTwo);
}

function isPowerOfTwo(value: Value): boolean {
  return value.kind === 'constant' && (value.bits & SIGNIFICAND_BITS) === 0n;
}
