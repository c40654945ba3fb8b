import { successorsOf } from '../control-flow.ts';
import { Intrinsic } from '../intrinsics.ts';
import type { Block, Instruction, IrFunction, Value } from '../ir.ts';
import { instructionsOf, isCallTo, operand } from '../rewrite.ts';
import { isAtomic } from './accesses.ts';
import { PointerOrigins } from './pointer-origins.ts';

/**
 * The loads that lie between an atomic read and the group's next barrier, as those under a lock do. Work-items may do
 * them in turn, with no race, and so find different values at one address.
 */
export function loadsOrderedByAtomics(kernel: IrFunction): Set<Instruction> {
  const used = new Set<Value | undefined>(instructionsOf(kernel).flatMap(({ operands }) => operands));
  const loads = new Set<Instruction>();
  const reached = new Set<Block>();
  const scan = (block: Block, startsOrdered: boolean): void => {
    let isOrdered = startsOrdered;
    for (const each of block.instructions) {
      if (isCallTo(each, Intrinsic.workGroupBarrier)) isOrdered = false;
      else if (isAtomic(each) && used.has(each.result)) isOrdered = true;
      else if (isOrdered && each.op === 'load') loads.add(each);
    }
    if (isOrdered) for (const next of successorsOf(block)) reached.add(next);
  };
  for (const block of kernel.blocks) scan(block, false);
  for (const block of reached) scan(block, true);
  if (loads.size === 0) return loads;

  const origins = new PointerOrigins(kernel);
  const mayChange = (load: Instruction): boolean =>
    origins.originsOf(operand(load, 0)).some(({ kind }) => kind !== 'arguments' && kind !== 'constants');
  return new Set([...loads].filter(mayChange));
}
