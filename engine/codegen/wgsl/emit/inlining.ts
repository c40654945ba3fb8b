/** Chooses the values that need no name: their text stands where they are used. */
import { usesOf } from '../../../ir/analysis/uses.ts';
import type { Block, Instruction, IrFunction, Register, Value } from '../../../ir/ir.ts';
import { wordAccessOf } from '../lower/operations.ts';
import { isArithmetic } from './arithmetic.ts';
import { launchValue } from './launch-values.ts';

/** More operations than this in one statement are hard to read. */
const MOST_OPERATIONS = 8;

export function inlinedValues(fn: IrFunction): Set<Register> {
  const uses = usesOf(fn);
  const inlined = new Set<Register>();
  for (const block of fn.blocks) {
    // What is known of each inlined value's text: how much it does, and the first place where it reads memory.
    const trees = new Map<Value, { operations: number; firstLoad: number }>();
    const nextEffects = nextEffectPositions(block);
    for (const [position, instruction] of block.instructions.entries()) {
      const { result } = instruction;
      if (!result || instruction.op === 'phi' || hasEffect(instruction)) continue;
      if (launchValue(instruction)) {
        inlined.add(result);
        continue;
      }
      const [use, ...others] = uses.get(result) ?? [];
      if (use?.block !== block || others.length > 0) continue;
      const parts = instruction.operands.flatMap((value) => trees.get(value) ?? []);
      const operations = parts.reduce((sum, part) => sum + part.operations, 1);
      const firstLoad = Math.min(wordAccessOf(instruction) ? position : Infinity, ...parts.map((p) => p.firstLoad));
      if (operations > MOST_OPERATIONS || (nextEffects[firstLoad] ?? Infinity) < use.position) continue;
      trees.set(result, { operations, firstLoad });
      inlined.add(result);
    }
  }
  return inlined;
}

/** A call to the device library counts, since it may use private memory. */
function hasEffect(instruction: Instruction): boolean {
  return !isArithmetic(instruction) && !launchValue(instruction) && wordAccessOf(instruction)?.operation !== 'load';
}

function nextEffectPositions({ instructions }: Block): number[] {
  let next = Infinity;
  return instructions
    .map((instruction, position) => (hasEffect(instruction) ? position : Infinity))
    .reverse()
    .map((position) => (next = Math.min(next, position)))
    .reverse();
}
