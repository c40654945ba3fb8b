/** Brings a kernel into the form that `Divergence` takes, or finds that its work-items cannot share a vector. */
import { present } from '../../../expect.ts';
import { Dominators } from '../../../ir/analysis/dominators.ts';
import { Builder, newBlock } from '../../../ir/builder.ts';
import {
  predecessorMap,
  redirectPhis,
  removeUnreachableBlocks,
  reversePostorder,
  successorsOf,
  terminatorOf,
} from '../../../ir/control-flow.ts';
import type { Block, Instruction, IrFunction } from '../../../ir/ir.ts';
import { scalarize } from '../../../ir/passes/scalarize.ts';
import { isBarrier } from '../../../ir/passes/split-barriers.ts';
import { cloneFunction, instructionsOf } from '../../../ir/rewrite.ts';
import { F32, F64, I1, I16, I32, I64, I8, PTR, type Type } from '../../../ir/types.ts';

const LANE_TYPES: readonly Type[] = [I1, I8, I16, I32, I64, F32, F64, PTR];

export function prepareForLanes(kernel: IrFunction): { fn: IrFunction; exit: Block } | undefined {
  const fn = cloneFunction(kernel);
  removeUnreachableBlocks(fn);
  scalarize(fn);
  if (!instructionsOf(fn).every(suitsLanes)) return undefined;
  const exit = joinReturns(fn);
  isolateBranches(fn);
  const predecessors = predecessorMap(fn);
  const leadToExit = reversePostorder(exit, (block) => [...present(predecessors.get(block))]);
  return leadToExit.length === fn.blocks.length && hasOnlyNaturalLoops(fn) ? { fn, exit } : undefined;
}

/** A lane that waited for another, through an atomic or volatile access, would wait for ever. */
function suitsLanes(instruction: Instruction): boolean {
  const { result, operands } = instruction;
  if (![...operands, ...(result ? [result] : [])].every(({ type }) => LANE_TYPES.includes(type))) return false;
  switch (instruction.op) {
    case 'atomicrmw':
    case 'cmpxchg':
    case 'unreachable':
      return false;
    case 'load':
    case 'store':
      return !instruction.ordering && !instruction.volatile && (result ?? operands[0])?.type !== I1;
    case 'ptrtoint':
    case 'inttoptr':
      return [result, ...operands].some((value) => value?.type === I32);
    case 'call':
      // Without a pointer, a function can do nothing but give its result.
      return isBarrier(instruction) || (result !== undefined && operands.every(({ type }) => type !== PTR));
    default:
      return true;
  }
}

function joinReturns(fn: IrFunction): Block {
  const exit = newBlock('exit');
  for (const block of fn.blocks.filter((each) => terminatorOf(each).op === 'ret')) {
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
