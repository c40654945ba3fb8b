/** Finds whether all the work-items of a group meet at each barrier, and which values they share. */
import { present } from '../../expect.ts';
import { Divergence, UNIFORM } from '../../ir/analysis/divergence.ts';
import { Dominators } from '../../ir/analysis/dominators.ts';
import { hasWorkGroupBarrier, shapesInGroup } from '../../ir/analysis/group-uniformity.ts';
import { Builder, newBlock } from '../../ir/builder.ts';
import {
  phisOf,
  predecessorMap,
  redirectPhis,
  reversePostorder,
  successorsOf,
  terminatorOf,
} from '../../ir/control-flow.ts';
import type { Block, Instruction, IrFunction, Register, Value } from '../../ir/ir.ts';
import { funnelToExit } from '../../ir/passes/funnel-to-exit.ts';
import { repairSsa } from '../../ir/passes/repair-ssa.ts';
import { simplifyControlFlow } from '../../ir/passes/simplify-control-flow.ts';
import { isBarrier } from '../../ir/passes/split-barriers.ts';
import { cloneFunction, definitionsOf } from '../../ir/rewrite.ts';
import { I32 } from '../../ir/types.ts';
import { i32, undefinedValue } from '../../ir/values.ts';

export interface UniformKernel {
  readonly fn: IrFunction;
  readonly shared: ReadonlySet<Register>;
}

/**
 * A copy in which every work-item reaches every barrier that one does, if that can be proved. Where only some sub-groups
 * reach a barrier of their own, the others are made to wait there too.
 */
export function withUniformBarriers(kernel: IrFunction): UniformKernel | undefined {
  const funnel = funnelToExit(kernel);
  if (!funnel) return undefined;
  const divergence = new Divergence(funnel.fn, funnel.exit, shapesInGroup(funnel.fn));
  const doubtful = divergence.dominators.order.filter(
    (block) => divergence.masked.has(block) && block.instructions.some(isBarrier),
  );
  const [first] = doubtful;
  if (!first) {
    const fn = cloneFunction(kernel);
    simplifyControlFlow(fn);
    return {
      fn,
      shared: new Set([...definitionsOf(fn).keys()].filter((value) => divergence.shapeOf(value) === UNIFORM)),
    };
  }
  if (doubtful.some(hasWorkGroupBarrier)) return undefined;
  return liftBarrier(funnel.fn, first, divergence.stretchOf(first)) ? withUniformBarriers(funnel.fn) : undefined;
}

/** Leads every way through the stretch past the block's first barrier. False if that is in a loop of the stretch. */
function liftBarrier(fn: IrFunction, block: Block, stretch: readonly Block[]): boolean {
  const [barrier, ...rest] = block.instructions.splice(block.instructions.findIndex(isBarrier));
  const after = { name: 'after', instructions: rest };
  new Builder(block).jump(after);
  redirectPhis(block, after);
  fn.blocks.push(after);
  const late = new Set(
    reversePostorder(after, (each) => (each === after || stretch.includes(each) ? successorsOf(each) : [])),
  );
  if (late.has(block)) return false;

  const edges = stretch
    .filter((from) => !late.has(from))
    .flatMap((from) => successorsOf(from).flatMap((to) => (late.has(to) ? [{ from, to }] : [])));
  restoreSsa(fn, meetOnEdges(fn, edges, present(barrier)));
  simplifyControlFlow(fn);
  return true;
}

/** Gives the block at which work-items wait, and from which each goes on as it would have. */
function meetOnEdges(fn: IrFunction, edges: readonly { from: Block; to: Block }[], barrier: Instruction): Block {
  const meeting = newBlock('meeting');
  const detours = edges.map(({ from, to }) => {
    const [arrival, departure] = [newBlock(''), newBlock('')];
    const terminator = terminatorOf(from);
    if ('targets' in terminator) terminator.targets = terminator.targets.map((next) => (next === to ? arrival : next));
    for (const phi of phisOf(to)) phi.incoming = phi.incoming.map((each) => (each === from ? departure : each));
    new Builder(arrival).jump(meeting);
    new Builder(departure).jump(to);
    return { arrival, departure };
  });
  const [incoming, targets] = [detours.map(({ arrival }) => arrival), detours.map(({ departure }) => departure)];
  const builder = new Builder(meeting, barrier.location);
  const way = builder.value({ op: 'phi', incoming }, I32, [...edges.keys()].map(i32));
  builder.append(barrier);
  builder.effect({ op: 'switch', targets, cases: [...edges.keys()].slice(1).map(BigInt) }, [way]);
  fn.blocks.push(...incoming, meeting, ...targets);
  return meeting;
}

/** What was defined on one way to the meeting is undefined on the others. */
function restoreSsa(fn: IrFunction, meeting: Block): void {
  const predecessors = predecessorMap(fn);
  const fork = present(new Dominators(fn).parentOf(meeting));
  const ways = reversePostorder(meeting, (block) => present(predecessors.get(block)).filter((from) => from !== fork));
  const definitions = new Map<Register, Map<Block, Value>>();
  for (const block of ways) {
    for (const { result } of block.instructions) {
      if (result)
        definitions.set(result, new Map<Block, Value>().set(fork, undefinedValue(result.type)).set(block, result));
    }
  }
  repairSsa(fn, definitions);
}
