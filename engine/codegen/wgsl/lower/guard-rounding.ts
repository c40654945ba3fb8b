/**
 * A WGSL compiler may treat floats as real numbers: `(x + c) - c` becomes `x`, `x * 0` becomes 0, and `x / 3` a product.
 * Compensated sums and the maths library depend on such roundings, so where one is at risk, an operand is hidden.
 */
import type { Instruction, IrFunction, Value } from '../../../ir/ir.ts';
import { definitionsOf, isCallTo, rewriteInstructions } from '../../../ir/rewrite.ts';
import { F32 } from '../../../ir/types.ts';
import { Own } from './operations.ts';

const FAMILIES: Readonly<Record<string, string>> = { fadd: 'sum', fsub: 'sum', fmul: 'product', fdiv: 'product' };
const SIGNIFICAND_BITS = 0x7fffffn;

/** What clang allows to be fused. */
export const MULTIPLY_ADD = 'llvm.fmuladd.f32';

export function guardRounding(fn: IrFunction): void {
  const definitions = definitionsOf(fn);
  const definitionOf = (value: Value): Instruction | undefined =>
    value.kind === 'register' ? definitions.get(value) : undefined;

  const isAtRisk = (op: string, value: Value, other: Value | undefined, isRight: boolean): boolean => {
    if (value.kind !== 'register') {
      const bits = value.kind === 'constant' ? value.bits : 0n;
      return bits === 0n || (op === 'fdiv' && isRight && (bits & SIGNIFICAND_BITS) !== 0n);
    }
    if (value === other) return isRight && (op === 'fsub' || op === 'fdiv');
    const inner = definitionOf(value);
    const { op: innerOp = '', operands = [] } = (inner && lastStepOf(inner)) ?? {};
    if (FAMILIES[innerOp] !== FAMILIES[op]) return false;
    const cancels = [op, innerOp].some((each) => each === 'fsub' || each === 'fdiv');
    return operands.some((each) => (each.kind === 'constant' ? other?.kind === 'constant' : cancels && each === other));
  };

  const risksOf = (instruction: Instruction): boolean[] => {
    const { op, operands } = instruction;
    if (isCallTo(instruction, MULTIPLY_ADD))
      return operands.map((value, at) =>
        isAtRisk(at < 2 ? 'fmul' : 'fadd', value, at < 2 ? operands[1 - at] : undefined, false),
      );
    if (!(op in FAMILIES)) return [];
    // NVIDIA's driver would fuse a product into any sum.
    const wouldFuse = (value: Value): boolean => FAMILIES[op] === 'sum' && definitionOf(value)?.op === 'fmul';
    return operands.map((value, at) => wouldFuse(value) || isAtRisk(op, value, operands[1 - at], at === 1));
  };

  const risks = new Map([...definitions.values()].map((each) => [each, risksOf(each)]));
  rewriteInstructions(fn, (instruction, builder) => {
    const risky = risks.get(instruction) ?? [];
    instruction.operands = instruction.operands.map((value, at) =>
      risky[at] ? builder.call(Own.hide, F32, [value]) : value,
    );
    return undefined;
  });
}

function lastStepOf(instruction: Instruction): Pick<Instruction, 'op' | 'operands'> {
  return isCallTo(instruction, MULTIPLY_ADD) ? { op: 'fadd', operands: instruction.operands.slice(2) } : instruction;
}
