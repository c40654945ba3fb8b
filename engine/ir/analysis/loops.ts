import { present } from '../../expect.ts';
import { predecessorMap } from '../control-flow.ts';
import type { Block, IrFunction } from '../ir.ts';
import type { Dominators } from './dominators.ts';

/** The blocks of each loop, by its header. A loop comes before those inside it. All blocks must be reachable. */
export function naturalLoops(fn: IrFunction, dominators: Dominators): Map<Block, Set<Block>> {
  const predecessors = predecessorMap(fn);
  const loops = new Map<Block, Set<Block>>();
  for (const header of dominators.order) {
    const latches = present(predecessors.get(header)).filter((from) => dominators.dominates(header, from));
    if (latches.length === 0) continue;
    const body = new Set([header, ...latches]);
    for (const block of body) {
      if (block !== header) for (const from of present(predecessors.get(block))) body.add(from);
    }
    loops.set(header, body);
  }
  return loops;
}
