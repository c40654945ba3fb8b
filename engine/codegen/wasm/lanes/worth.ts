/** A rough model of whether lanes repay the second copy of the kernel that they cost each build. */
import type { Block, Instruction, IrFunction } from '../../../ir/ir.ts';
import { isBarrier } from '../../../ir/passes/split-barriers.ts';
import { instructionsOf } from '../../../ir/rewrite.ts';
import { sizeOf } from '../../../ir/types.ts';
import type { Divergence } from './divergence.ts';
import { DIVISIONS, hasVectorForm } from './lane-code.ts';
import { LANES, UNIFORM } from './shapes.ts';

export const MOST_INSTRUCTIONS = 500;
const ROUNDS_OF_A_LOOP = 8;
const BARRIER_COST = 12;
const MASK_COST = 2;
/** Each lane's operands come out of a vector, and its result goes back in. */
const LANE_BY_LANE_COST = 3 * LANES;
const WORTHWHILE_SPEED_UP = 1.7;

export function areLanesWorthIt(fn: IrFunction, divergence: Divergence): boolean {
  const loops = [...divergence.loops.values()];
  // LLVM vectorises the loop around any other kernel by itself.
  if (loops.length === 0 && !instructionsOf(fn).some(isBarrier)) return false;
  const total = (costOf: (block: Block) => number): number =>
    sum(fn.blocks.map((block) => costOf(block) * ROUNDS_OF_A_LOOP ** loops.filter((loop) => loop.has(block)).length));
  const scalar = total(({ instructions }) => sum(instructions.map(scalarCost)));
  const vector = total(
    (block) =>
      sum(block.instructions.map((instruction) => vectorCost(instruction, divergence))) +
      (divergence.masked.has(block) ? MASK_COST : 0),
  );
  return LANES * scalar > WORTHWHILE_SPEED_UP * vector;
}

function scalarCost(instruction: Instruction): number {
  if (isBarrier(instruction)) return BARRIER_COST;
  return instruction.op === 'phi' || (instruction.op === 'br' && instruction.operands.length === 0) ? 0 : 1;
}

function vectorCost(instruction: Instruction, { shapeOf }: Divergence): number {
  const { operands, result } = instruction;
  if (operands.every((value) => shapeOf(value) === UNIFORM)) return scalarCost(instruction);
  const [pointer, accessed] = [operands.at(-1), result ?? operands[0]];
  const isByLane =
    instruction.op === 'load' || instruction.op === 'store'
      ? pointer && accessed && shapeOf(pointer) !== sizeOf(accessed.type)
      : DIVISIONS.includes(instruction.op) || (instruction.op === 'call' && !hasVectorForm(instruction.callee));
  if (isByLane) return LANE_BY_LANE_COST;
  return scalarCost(instruction) * (result && sizeOf(result.type) > 4 ? 2 : 1);
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, each) => total + each, 0);
}
