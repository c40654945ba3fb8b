import { present } from '../../../expect.ts';
import { entryOf } from '../../../ir/control-flow.ts';
import type { IrFunction } from '../../../ir/ir.ts';
import { simplify } from '../../../ir/passes/simplify.ts';
import { splitAtBarriers, type ResumableKernel } from '../../../ir/passes/split-barriers.ts';
import { PTR } from '../../../ir/types.ts';
import { register } from '../../../ir/values.ts';
import { lowerMemory, type MemoryNeeds } from './memory.ts';

/**
 * Gives `i32 (i32 resumePoint)`, whose frame is more of the work-item's private memory. The kernel's own accesses are
 * lowered already: afterwards its pointers would come out of the frame, with their origins lost.
 */
export function makeResumable(
  kernel: IrFunction,
  before: MemoryNeeds,
): { resume: IrFunction; needs: MemoryNeeds; barriers: ResumableKernel['barriers'] } {
  const { fn, frameBytes, frameAlign, barriers } = splitAtBarriers({ ...kernel, parameters: [register(PTR)] });
  const [, frame, point] = fn.parameters;
  fn.parameters = [present(point)];
  entryOf(fn).instructions.unshift({ op: 'alloca', size: frameBytes, align: frameAlign, result: frame, operands: [] });
  const needs = structuredClone(before);
  lowerMemory(fn, needs);
  simplify(fn);
  return { resume: fn, needs, barriers };
}
