import { present } from '../../expect.ts';
import { Builder, newBlock } from '../builder.ts';
import {
  entryOf,
  phisOf,
  predecessorMap,
  removeUnreachableBlocks,
  reversePostorder,
  successorsOf,
  terminatorOf,
} from '../control-flow.ts';
import type { Block, IrFunction } from '../ir.ts';
import { I32 } from '../types.ts';
import { i32, undefinedValue } from '../values.ts';

/** Gives every cycle that can be entered at several blocks one header, which dispatches to them. No code is copied. */
export function makeReducible(fn: IrFunction): void {
  removeUnreachableBlocks(fn);
  let predecessors = predecessorMap(fn);
  const predecessorsOf = (block: Block): Block[] => present(predecessors.get(block));

  const visit = (header: Block, region: ReadonlySet<Block>): void => {
    for (const cycle of cyclesWithin(header, region, predecessorsOf)) {
      const entries = [...cycle].filter((block) => predecessorsOf(block).some((from) => !cycle.has(from)));
      if (entries.length === 1) {
        visit(present(entries[0]), cycle);
      } else {
        const dispatch = addDispatch(fn, entries, predecessorsOf);
        predecessors = predecessorMap(fn);
        visit(dispatch, cycle);
      }
    }
  };
  visit(entryOf(fn), new Set(fn.blocks));
}

/** The strongly connected components of several blocks that a region has without the edges to its header (Kosaraju). */
function cyclesWithin(
  header: Block,
  region: ReadonlySet<Block>,
  predecessorsOf: (block: Block) => Block[],
): Set<Block>[] {
  const unassigned = new Set(
    reversePostorder(header, (block) => successorsOf(block).filter((next) => region.has(next))),
  );
  unassigned.delete(header);
  const cycles: Set<Block>[] = [];
  for (const root of unassigned) {
    const component = reversePostorder(root, (block) => predecessorsOf(block).filter((from) => unassigned.has(from)));
    for (const block of component) unassigned.delete(block);
    if (component.length > 1) cycles.push(new Set(component));
  }
  return cycles;
}

/** No entry dominates another, so nothing but their phis is live across the new header, and SSA needs no repair. */
function addDispatch(fn: IrFunction, entries: Block[], predecessorsOf: (block: Block) => Block[]): Block {
  const dispatch = newBlock('dispatch');
  const edges = entries.flatMap((to) => predecessorsOf(to).map((from) => ({ from, to, via: newBlock('enter') })));
  const incoming = edges.map(({ via }) => via);
  for (const { from, to, via } of edges) {
    const terminator = terminatorOf(from);
    if ('targets' in terminator) terminator.targets = terminator.targets.map((next) => (next === to ? via : next));
    new Builder(via, terminator.location).jump(dispatch);
  }

  const builder = new Builder(dispatch, terminatorOf(present(entries[0])).location);
  for (const entry of entries) {
    const phis = phisOf(entry);
    entry.instructions.splice(0, phis.length);
    for (const phi of phis) {
      const unused = undefinedValue(present(phi.result).type);
      const operands = edges.map(({ from, to }) =>
        to === entry ? present(phi.operands[phi.incoming.indexOf(from)]) : unused,
      );
      builder.append({ ...phi, incoming: [...incoming], operands });
    }
  }
  const choices = edges.map(({ to }) => i32(entries.indexOf(to)));
  const choice = builder.value({ op: 'phi', incoming }, I32, choices);
  builder.effect({ op: 'switch', targets: entries, cases: entries.slice(1).map((_, index) => BigInt(index + 1)) }, [
    choice,
  ]);
  fn.blocks.push(...incoming, dispatch);
  return dispatch;
}
