import { present } from '../expect.ts';
import type { Block, Instruction, InstructionOf, IrFunction } from './ir.ts';

export function entryOf(fn: IrFunction): Block {
  return present(fn.blocks[0], `the entry of ${fn.name}`);
}

export function terminatorOf(block: Block): Instruction {
  return present(block.instructions.at(-1), `the terminator of ${block.name}`);
}

export function phisOf(block: Block): InstructionOf<'phi'>[] {
  return block.instructions.filter((instruction) => instruction.op === 'phi');
}

/** Without repeats. */
export function successorsOf(block: Block): Block[] {
  const terminator = terminatorOf(block);
  return 'targets' in terminator ? [...new Set(terminator.targets)] : [];
}

export function predecessorMap(fn: IrFunction): Map<Block, Block[]> {
  const predecessors = new Map(fn.blocks.map((block) => [block, new Array<Block>()]));
  for (const block of fn.blocks) for (const next of successorsOf(block)) predecessors.get(next)?.push(block);
  return predecessors;
}

/** The blocks reachable from `start`, each after those that dominate it. */
export function reversePostorder(start: Block, successors = successorsOf): Block[] {
  const order: Block[] = [];
  const seen = new Set([start]);
  const stack = [{ block: start, pending: successors(start) }];
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const next = top.pending.pop();
    if (!next) {
      order.push(top.block);
      stack.pop();
    } else if (!seen.has(next)) {
      seen.add(next);
      stack.push({ block: next, pending: successors(next) });
    }
  }
  return order.reverse();
}

/** Call this after moving the end of `from`, with its terminator, into `to`. */
export function redirectPhis(from: Block, to: Block): void {
  for (const next of successorsOf(to)) {
    for (const phi of phisOf(next)) phi.incoming = phi.incoming.map((block) => (block === from ? to : block));
  }
}

export function removeUnreachableBlocks(fn: IrFunction): void {
  const reachable = new Set(reversePostorder(entryOf(fn)));
  fn.blocks = fn.blocks.filter((block) => reachable.has(block));
  const predecessors = predecessorMap(fn);
  for (const block of fn.blocks) {
    for (const phi of phisOf(block)) {
      const kept = phi.incoming.map((from) => predecessors.get(block)?.includes(from));
      phi.operands = phi.operands.filter((_, index) => kept[index]);
      phi.incoming = phi.incoming.filter((_, index) => kept[index]);
    }
  }
}
