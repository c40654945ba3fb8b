/**
 * Runs neighbouring work-items as the lanes of a vector. LLVM vectorises only an innermost loop, and wasm has no masked
 * accesses, so without this a kernel with a loop or a branch of its own would run one work-item at a time.
 */
import { Divergence } from '../../../ir/analysis/divergence.ts';
import type { IrFunction, Value } from '../../../ir/ir.ts';
import { funnelToExit } from '../../../ir/passes/funnel-to-exit.ts';
import { removeDeadCode } from '../../../ir/passes/remove-dead-code.ts';
import { instructionsOf } from '../../../ir/rewrite.ts';
import { Assumptions } from './assumptions.ts';
import { edgeTest } from './edge-test.ts';
import { writeLanes } from './lane-flow.ts';
import { prepareForLanes } from './prepare.ts';
import { fitToWasmVectors } from './wasm-vectors.ts';
import { isLight, type LanePlan, MOST_INSTRUCTIONS } from './worth.ts';

/** Both functions have the parameters of the original, and are given the ids of their first work-item. */
export interface Lanes {
  /** How many work-items along the first axis one call runs. */
  readonly width: number;
  readonly run: IrFunction;
  /** Says whether `run` is right for these work-items. */
  readonly test: IrFunction;
}

/**
 * `source` has no barrier, and nothing writes to what its `readOnly` parameters point at. Undefined where its work-items
 * cannot share a vector, or `chooseWidth` declines.
 */
export function inLanes(
  source: IrFunction,
  readOnly: readonly Value[],
  chooseWidth: (plan: LanePlan) => number | undefined,
): Lanes | undefined {
  const prepared = instructionsOf(source).length <= MOST_INSTRUCTIONS ? prepareForLanes(source) : undefined;
  const cautious = prepared && planFor(new Assumptions(prepared, readOnly, false));
  if (!cautious) return undefined;
  const bold = new Assumptions(prepared, readOnly, true);
  const plan = bold.assumed.size > cautious.assumptions.assumed.size && isLight(cautious) ? planFor(bold) : cautious;
  const width = plan && chooseWidth(plan);
  if (!width) return undefined;
  const run = writeLanes(plan.fn, plan.divergence, width);
  fitToWasmVectors(run);
  removeDeadCode(run);
  return { width, run, test: edgeTest(plan.assumptions, width) };
}

function planFor(assumptions: Assumptions): LanePlan | undefined {
  const funnel = funnelToExit(assumptions.awayFromEdges());
  if (!funnel) return undefined;
  return { fn: funnel.fn, divergence: new Divergence(funnel.fn, funnel.exit, assumptions.shapeOfResult), assumptions };
}
