/** Brings a kernel into the form that `Divergence` takes. */
import { present } from '../../expect.ts';
import { Dominators } from '../analysis/dominators.ts';
import { Builder, newBlock } from '../builder.ts';
import {
  predecessorMap,
  redirectPhis,
  removeUnreachableBlocks,
  reversePostorder,
  successorsOf,
  terminatorOf,
} from '../control-flow.ts';
import type { Block, IrFunction } from '../ir.ts';
import { cloneFunction } from '../rewrite.ts';

/**
 * Gives a copy with one exit, in which a branch on a condition is alone in its block, so that the code before it can
 * run with all lanes. Undefined unless every block leads to the exit, and every cycle is a natural loop.
 */
export function funnelToExit(source: IrFunction): { fn: IrFunction; exit: Block } | undefined {
  const fn = cloneFunction(source);
  removeUnreachableBlocks(fn);
  const exit = joinReturns(fn);
  isolateBranches(fn);
  const predecessors = predecessorMap(fn);
  const leadToExit = reversePostorder(exit, (block) => [...present(predecessors.get(block))]);
  return leadToExit.length === fn.blocks.length && hasOnlyNaturalLoops(fn) ? { fn, exit } : undefined;
}

function joinReturns(fn: IrFunction): Block {
  const exit = newBlock('exit');
  for (const block of fn.blocks.filter((each) => successorsOf(each).length === 0)) {
    new Builder(block, block.instructions.pop()?.location).jump(exit);
  }
  new Builder(exit).effect({ op: 'ret' });
  fn.blocks.push(exit);
  return exit;
}

function isolateBranches(fn: IrFunction): void {
  for (const block of fn.blocks.filter((each) => terminatorOf(each).operands.length > 0)) {
    const branch = { name: `${block.name}.branch`, instructions: block.instructions.splice(-1) };
    new Builder(block).jump(branch);
    redirectPhis(block, branch);
    fn.blocks.push(branch);
  }
}

function hasOnlyNaturalLoops(fn: IrFunction): boolean {
  const dominators = new Dominators(fn);
  const ranks = new Map(dominators.order.map((block, rank) => [block, rank]));
  return dominators.order.every((block, rank) =>
    successorsOf(block).every((next) => present(ranks.get(next)) > rank || dominators.dominates(next, block)),
  );
}
