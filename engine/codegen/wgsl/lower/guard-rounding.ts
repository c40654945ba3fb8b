/**
 * A WGSL compiler may treat floats as real numbers: `(x + c) - c` becomes `x`, `x * 0` becomes 0, and `x / 3` a product.
 * Compensated sums and the maths library depend on such roundings, so where one is at risk, an operand is hidden.
 */
import type { Instruction, IrFunction, Value } from '../../../ir/ir.ts';
import { definitionsOf, rewriteInstructions } from '../../../ir/rewrite.ts';
import { F32 } from '../../../ir/types.ts';
import { Own } from './operations.ts';

const FAMILIES: Readonly<Record<string, string>> = { fadd: 'sum', fsub: 'sum', fmul: 'product', fdiv: 'product' };
const SIGNIFICAND_BITS = 0x7fffffn;

export function guardRounding(fn: IrFunction): void {
  const definitions = definitionsOf(fn);

  const isAtRisk = ({ op }: Instruction, value: Value, other: Value | undefined, isRight: boolean): boolean => {
    if (value.kind !== 'register') {
      const bits = value.kind === 'constant' ? value.bits : 0n;
      return bits === 0n || (op === 'fdiv' && isRight && (bits & SIGNIFICAND_BITS) !== 0n);
    }
    if (value === other) return isRight && (op === 'fsub' || op === 'fdiv');
    const inner = definitions.get(value);
    // NVIDIA's driver would fuse the two. clang has marked what may be fused, as `fmuladd`.
    if (inner?.op === 'fmul' && FAMILIES[op] === 'sum') return true;
    if (!inner || FAMILIES[inner.op] !== FAMILIES[op]) return false;
    const cancels = [op, inner.op].some((each) => each === 'fsub' || each === 'fdiv');
    return inner.operands.some((each) =>
      each.kind === 'constant' ? other?.kind === 'constant' : cancels && each === other,
    );
  };

  const operations = [...definitions.values()].filter(({ op }) => op in FAMILIES);
  const risks = new Map(
    operations.map((each) => [
      each,
      each.operands.map((value, at) => isAtRisk(each, value, each.operands[1 - at], at === 1)),
    ]),
  );
  rewriteInstructions(fn, (instruction, builder) => {
    const risky = risks.get(instruction) ?? [];
    instruction.operands = instruction.operands.map((value, at) =>
      risky[at] ? builder.call(Own.hide, F32, [value]) : value,
    );
    return undefined;
  });
}
