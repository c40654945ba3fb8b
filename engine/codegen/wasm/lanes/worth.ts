/** A rough model of how many lanes suit a function, and whether they repay the second copy that they cost each build. */
import { present } from '../../../expect.ts';
import { type Divergence, UNIFORM } from '../../../ir/analysis/divergence.ts';
import { accessesOf } from '../../../ir/analysis/accesses.ts';
import { liveOnEntry } from '../../../ir/analysis/liveness.ts';
import { phisOf, successorsOf } from '../../../ir/control-flow.ts';
import { type Block, DIVISIONS, type Instruction, type IrFunction, type Value } from '../../../ir/ir.ts';
import type { KernelInfo } from '../../../ir/kernel.ts';
import { instructionsOf, operand, resultOf } from '../../../ir/rewrite.ts';
import { sizeOf } from '../../../ir/types.ts';
import type { Assumptions } from './assumptions.ts';
import { hasVectorForm, SHIFTS } from './lane-code.ts';
import { LANES_IN_A_PART } from './wasm-vectors.ts';

export const MOST_INSTRUCTIONS = 800;
/** Wider than one part, lanes hide the latency of a loop, and share what is uniform among more work-items. */
export const WIDTHS = [16, 8, LANES_IN_A_PART];

const ROUNDS_OF_A_LOOP = 8;
const MASK_COST = 2;
/** Each lane's operands come out of a vector, and its result goes back in. */
const LANE_BY_LANE_COST = 3 * LANES_IN_A_PART;
const WORTHWHILE_SPEED_UP = 1.3;
/** x86 has 16, and a loop needs some for what it is working out. */
const VECTOR_REGISTERS = 12;
/** Of vector instructions, over all parts. */
const MOST_CODE = 320;
const LIGHT_WORK = 100;
/** A group of several dimensions is often no wider. */
const NARROW_GROUP = 8;
/** Spills cost a loop less than waiting for one vector does. */
const FEWEST_PARTS = 2;

export interface LanePlan {
  readonly fn: IrFunction;
  readonly divergence: Divergence;
  readonly assumptions: Assumptions;
}

/** Undefined where lanes would not pay. */
export function bestWidth({ fn, divergence, assumptions }: LanePlan, kernel: KernelInfo): number | undefined {
  // LLVM vectorises the loop along a row of a range by itself, if that is all there is to do.
  const isStraight = fn.blocks.every((block) => successorsOf(block).length <= 1);
  const isIdle = instructionsOf(fn).every(({ result }) => !result || divergence.shapeOf(result) === UNIFORM);
  if (assumptions.assumed.size === 0 && (isIdle || (isStraight && !kernel.hasWorkGroups))) return undefined;

  const scalar = weigh(fn.blocks, divergence, scalarCost);
  const vector =
    weigh(fn.blocks, divergence, (instruction) => vectorCost(instruction, divergence)) +
    weigh([...divergence.masked], divergence, ({ op }) => (op === 'br' ? MASK_COST : 0));
  if (LANES_IN_A_PART * scalar <= WORTHWHILE_SPEED_UP * vector) return undefined;

  const varies = (value: Value): boolean => divergence.shapeOf(value) === 'varying';
  const code = sum(
    instructionsOf(fn)
      .filter(({ result, operands }) => (result && varies(result)) || operands.some(varies))
      .map((instruction) => vectorCost(instruction, divergence)),
  );
  const parts = Math.min(MOST_CODE / code, partsThatLoopsAllow(fn, divergence));
  const widest = kernel.hasWorkGroups && kernel.dimensions > 1 ? NARROW_GROUP : Infinity;
  return WIDTHS.find((width) => width <= widest && width <= parts * LANES_IN_A_PART) ?? LANES_IN_A_PART;
}

/** Whether the work that all lanes do together is so little that the plain copy may often do it in their place. */
export function isLight({ fn, divergence }: LanePlan): boolean {
  const { masked, loops, dominators } = divergence;
  const entered = [...loops.keys()].filter((header) => !masked.has(present(dominators.parentOf(header))));
  const together = fn.blocks.filter((block) => !masked.has(block));
  return entered.length === 0 && weigh(together, divergence, scalarCost) <= LIGHT_WORK;
}

function partsThatLoopsAllow(fn: IrFunction, divergence: Divergence): number {
  const { loops, shapeOf, masked } = divergence;
  const live = liveOnEntry(fn);
  const innermost = [...loops].filter(
    ([header, body]) => ![...body].some((each) => each !== header && loops.has(each)),
  );
  const limits = innermost.map(([header, body]) => {
    const instructions = [...body].flatMap((block) => block.instructions);
    // Each lane of a gather walks memory of its own, and many such walks push one another out of the cache.
    if (instructions.some((each) => each.op === 'load' && isScattered(each, divergence))) return 1;
    const used = new Set(instructions.flatMap(({ operands }) => operands));
    const registersOf = (values: readonly Value[]): number =>
      sum(values.filter((value) => shapeOf(value) === 'varying').map(registersFor));
    const carried = registersOf(phisOf(header).map(resultOf)) + (masked.has(header) ? 2 : 0);
    const invariant = registersOf([...present(live.get(header))].filter((value) => used.has(value)));
    // An invariant that is spilled costs only a load.
    return Math.max(VECTOR_REGISTERS / (carried + invariant / 2), FEWEST_PARTS);
  });
  return Math.min(...limits);
}

function weigh(blocks: readonly Block[], { loops }: Divergence, costOf: (instruction: Instruction) => number): number {
  const depthOf = (block: Block): number => [...loops.values()].filter((loop) => loop.has(block)).length;
  return sum(blocks.map((block) => sum(block.instructions.map(costOf)) * ROUNDS_OF_A_LOOP ** depthOf(block)));
}

function scalarCost(instruction: Instruction): number {
  return instruction.op === 'phi' || (instruction.op === 'br' && instruction.operands.length === 0) ? 0 : 1;
}

function vectorCost(instruction: Instruction, divergence: Divergence): number {
  const { op, operands, result } = instruction;
  const isUniform = (value: Value): boolean => divergence.shapeOf(value) === UNIFORM;
  if (op === 'atomicrmw') return LANE_BY_LANE_COST;
  if (operands.every(isUniform) || (result && divergence.shapeOf(result) !== 'varying')) return scalarCost(instruction);
  const isByLane =
    isScattered(instruction, divergence) ||
    DIVISIONS.includes(op) ||
    (SHIFTS.includes(op) && !isUniform(operand(instruction, 1))) ||
    (op === 'call' && !hasVectorForm(instruction.callee));
  return isByLane ? LANE_BY_LANE_COST : scalarCost(instruction) * (result ? registersFor(result) : 1);
}

function isScattered(instruction: Instruction, { shapeOf }: Divergence): boolean {
  const { type } = instruction.result ?? instruction.operands[0] ?? {};
  return accessesOf(instruction).some(
    ({ pointer }) => ![UNIFORM, type && sizeOf(type)].includes(Number(shapeOf(pointer))),
  );
}

function registersFor({ type }: Value): number {
  return sizeOf(type) > 4 ? 2 : 1;
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, each) => total + each, 0);
}
