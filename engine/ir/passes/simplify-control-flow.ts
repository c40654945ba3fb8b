import { present } from '../../expect.ts';
import {
  entryOf,
  phisOf,
  predecessorMap,
  redirectPhis,
  removeUnreachableBlocks,
  reversePostorder,
  successorsOf,
  terminatorOf,
} from '../control-flow.ts';
import type { Block, Instruction, IrFunction } from '../ir.ts';
import { bitWidth } from '../types.ts';

/** Folds branches on constants, joins straight runs of blocks, and puts the blocks in reverse postorder. */
export function simplifyControlFlow(fn: IrFunction): void {
  for (const block of fn.blocks) {
    const terminator = terminatorOf(block);
    const target = onlyTarget(terminator);
    if (target)
      block.instructions.splice(-1, 1, { op: 'br', targets: [target], operands: [], location: terminator.location });
  }
  removeUnreachableBlocks(fn);

  const predecessors = predecessorMap(fn);
  const remaining = new Set(reversePostorder(entryOf(fn)));
  const joinable = (block: Block): Block | undefined => {
    const [next, other] = successorsOf(block);
    return next && !other && predecessors.get(next)?.length === 1 && phisOf(next).length === 0 ? next : undefined;
  };
  for (const block of remaining) {
    for (let next = joinable(block); next; next = joinable(block)) {
      block.instructions = block.instructions.slice(0, -1).concat(next.instructions);
      redirectPhis(next, block);
      remaining.delete(next);
    }
  }
  fn.blocks = [...remaining];
}

function onlyTarget(terminator: Instruction): Block | undefined {
  if (!('targets' in terminator)) return undefined;
  const { targets } = terminator;
  const [value] = terminator.operands;
  if (value?.kind !== 'constant') return new Set(targets).size === 1 ? targets[0] : undefined;
  if (terminator.op === 'br') return targets[value.bits ? 0 : 1];
  const index = terminator.cases.findIndex((each) => BigInt.asUintN(bitWidth(value.type), each) === value.bits);
  return present(targets[index + 1]);
}
