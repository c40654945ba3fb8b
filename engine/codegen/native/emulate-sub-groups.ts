/**
 * Sub-groups for hardware that has none of the right size. Sub-groups may take different paths, so a work-group barrier
 * cannot stand in for theirs where it is: the kernel runs in the rounds that `split-barriers.ts` describes.
 */
import { Builder, newBlock } from '../../ir/builder.ts';
import { Intrinsic } from '../../ir/intrinsics.ts';
import type { Block, IrFunction, Value } from '../../ir/ir.ts';
import type { KernelInfo } from '../../ir/kernel.ts';
import { Emitter } from '../../ir/passes/emitter.ts';
import { emulateShuffles } from '../../ir/passes/emulate-shuffles.ts';
import { inlineCalls } from '../../ir/passes/inline-calls.ts';
import { reserveLocalScratch } from '../../ir/passes/local-scratch.ts';
import { FINISHED, splitAtBarriers, START } from '../../ir/passes/split-barriers.ts';
import { instructionsOf } from '../../ir/rewrite.ts';
import { I32, PTR, VOID } from '../../ir/types.ts';
import { i32, register } from '../../ir/values.ts';

export function emulateSubGroups(source: IrFunction, kernel: KernelInfo): IrFunction {
  emulateShuffles(source, kernel);
  reserveLocalScratch(source, 4);
  const { fn: step, frameBytes, frameAlign } = splitAtBarriers({ ...source, name: `${source.name}.step` });
  pinAccesses(step);

  const args = register(PTR);
  const blocks: Block[] = [];
  const addBlock = (name: string): Block => {
    const block = newBlock(name);
    blocks.push(block);
    return block;
  };
  const emit = new Emitter(new Builder(addBlock('entry')), addBlock);
  const frame = emit.value({ op: 'alloca', size: Math.max(frameBytes, 4), align: frameAlign }, PTR, []);
  emit.loop('round', [i32(START), i32(0)], ([point, subGroupsOnly], exitIf) => {
    const mayRun = emit.compare('eq', emit.and(point, subGroupsOnly), subGroupsOnly);
    const reached = emit.call(step.name, I32, [args, frame, emit.select(mayRun, point, FINISHED)]);
    const next = emit.select(mayRun, reached, point);
    const waiting = orOverGroup(emit, emit.select(emit.compare('ne', next, FINISHED), next, 0));
    exitIf(emit.compare('eq', waiting, 0));
    return [next, emit.and(waiting, 1)];
  });
  emit.effect({ op: 'ret' });

  const fn = { name: source.name, parameters: [args], returnType: VOID, blocks };
  inlineCalls(fn, new Map([[step.name, step]]));
  return fn;
}

/**
 * With the frame in registers, every slot would need a phi at every resume point, and a CPU's driver would take far longer
 * to build. And NVIDIA's OpenCL lets a plain load of local memory see what a later round stores.
 */
function pinAccesses(step: IrFunction): void {
  for (const each of instructionsOf(step)) if (each.op === 'load' || each.op === 'store') each.volatile = true;
}

function orOverGroup(emit: Emitter, bits: Value): Value {
  const word = emit.call(Intrinsic.localMemory, PTR);
  const barrier = (): void => emit.effect({ op: 'call', callee: Intrinsic.workGroupBarrier });
  barrier();
  emit.store(i32(0), word);
  barrier();
  emit.value({ op: 'atomicrmw', operation: 'or', ordering: 'monotonic' }, I32, [word, bits]);
  barrier();
  return emit.load(I32, word);
}
