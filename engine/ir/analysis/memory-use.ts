import type { IrFunction } from '../ir.ts';
import type { MemoryUse } from '../kernel.ts';
import { instructionsOf } from '../rewrite.ts';
import { accessesOf, pointersPassedBy } from './accesses.ts';
import { PointerOrigins } from './pointer-origins.ts';

/** The kernel need not be legalised. */
export function memoryUseOf(kernel: IrFunction): MemoryUse {
  const origins = new PointerOrigins(kernel);
  const instructions = instructionsOf(kernel);
  const uses = new Map<number, { offset: number; reads: boolean; writes: boolean }>();
  let followsPointers = instructions.some((instruction) => pointersPassedBy(instruction).length > 0);
  for (const { pointer, reads, writes } of instructions.flatMap(accessesOf)) {
    for (const origin of origins.originsOf(pointer)) {
      followsPointers ||= origin.kind === 'unknown';
      if (origin.kind !== 'argument') continue;
      const use = uses.get(origin.offset) ?? { offset: origin.offset, reads, writes };
      use.reads ||= reads;
      use.writes ||= writes;
      uses.set(origin.offset, use);
    }
  }
  return { pointers: [...uses.values()].sort((left, right) => left.offset - right.offset), followsPointers };
}
