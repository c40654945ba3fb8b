/** One thread runs a whole work-group, so an atomic operation on local memory can be a plain load and store. */
import { present } from '../../expect.ts';
import { accessesOf, isAtomic } from '../../ir/analysis/accesses.ts';
import { PointerOrigins } from '../../ir/analysis/pointer-origins.ts';
import type { IrFunction } from '../../ir/ir.ts';
import { lowerInstructions } from '../../ir/passes/emitter.ts';
import { valueAfter } from '../../ir/passes/expand-atomics.ts';
import { instructionsOf, operand } from '../../ir/rewrite.ts';

/** LLVM's weakest ordering, which C++ cannot ask for. */
const UNSHARED = 'unordered';

/** While the kernel is whole, and so shows where its pointers come from. */
export function markLocalAtomics(kernel: IrFunction): void {
  const atomics = instructionsOf(kernel).filter(isAtomic);
  if (atomics.length === 0) return;
  const origins = new PointerOrigins(kernel);
  for (const atomic of atomics) {
    const spaces = accessesOf(atomic).flatMap(({ pointer }) => [...origins.spacesOf(pointer)]);
    if (spaces.every((space) => space === 'local')) atomic.ordering = UNSHARED;
  }
}

/** After lanes are made, since two lanes may update one address and must do it in turn. */
export function expandLocalAtomics(fn: IrFunction): void {
  lowerInstructions(fn, (instruction, emit) => {
    if (!isAtomic(instruction) || instruction.ordering !== UNSHARED) return undefined;
    const { pointer } = present(accessesOf(instruction)[0]);
    const old = emit.load((instruction.result ?? operand(instruction, 0)).type, pointer);
    if (instruction.op !== 'load') emit.store(valueAfter(emit, instruction, old), pointer);
    return instruction.result ? old : 'drop';
  });
}
