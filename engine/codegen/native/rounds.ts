/**
 * Runs a kernel in the rounds that `split-barriers.ts` describes, so that the driver sees only barriers that a whole group
 * reaches. That serves hardware without sub-groups of the right size, and a driver that would mishandle a divergent barrier.
 */
import { present } from '../../expect.ts';
import { blockAppender, Builder } from '../../ir/builder.ts';
import { axisOf, Intrinsic } from '../../ir/intrinsics.ts';
import type { Block, IrFunction, Value } from '../../ir/ir.ts';
import type { KernelInfo } from '../../ir/kernel.ts';
import { Emitter } from '../../ir/passes/emitter.ts';
import { emulateShuffles } from '../../ir/passes/emulate-shuffles.ts';
import { inlineCalls } from '../../ir/passes/inline-calls.ts';
import { queryAxis, reserveLocalScratch } from '../../ir/passes/local-scratch.ts';
import { FINISHED, splitAtBarriers, START } from '../../ir/passes/split-barriers.ts';
import { instructionsOf, isCallTo, rewriteInstructions } from '../../ir/rewrite.ts';
import { I32, PTR, VOID } from '../../ir/types.ts';
import { i32, register } from '../../ir/values.ts';
import { markAtPoint } from '../barrier-mark.ts';
import { deriveIds } from './derive-ids.ts';
import { markIf } from './watch-barriers.ts';

/** A vote holds the set bits of all resume points, the clear ones above them, and then these two. */
const POINT_BITS = 15;
const POINT_MASK = 2 ** POINT_BITS - 1;
const AT_WORK_GROUP_BARRIER = 2 ** 30;
const AT_SUB_GROUP_BARRIER = 2 ** 31;

export function runInRounds(source: IrFunction, kernel: KernelInfo, pinsEveryAccess: boolean): IrFunction {
  emulateShuffles(source, kernel);
  reserveLocalScratch(source, 4);
  deriveIds(source, kernel);
  const resumable = splitAtBarriers({ ...source, name: `${source.name}.step` });
  const { fn: step, frameBytes, frameAlign } = resumable;
  loadLocalIds(step, frameBytes);
  pinAccesses(step, pinsEveryAccess);

  const args = register(PTR);
  const blocks: Block[] = [];
  const addBlock = blockAppender(blocks);
  const emit = new Emitter(new Builder(addBlock('entry')), addBlock);
  const isSet = (word: Value, bits: Value | number): Value => emit.compare('ne', emit.and(word, bits), 0);
  const frame = emit.value({ op: 'alloca', size: frameBytes + 4 * 3, align: frameAlign }, PTR, []);
  for (let axis = 0; axis < kernel.dimensions; axis++)
    emit.effect({ op: 'store', align: 4, volatile: true }, [
      queryAxis(emit, Intrinsic.localId, axis),
      emit.offset(frame, frameBytes + 4 * axis),
    ]);
  emit.loop('round', [i32(START), i32(0)], ([point, subGroupsOnly], exitIf) => {
    const mayRun = emit.compare('eq', emit.and(point, subGroupsOnly), subGroupsOnly);
    const reached = emit.call(step.name, I32, [args, frame, emit.select(mayRun, point, FINISHED)]);
    const next = emit.select(mayRun, reached, point);
    const votes = orOverGroup(emit, voteAt(emit, next));
    exitIf(emit.not(isSet(votes, AT_WORK_GROUP_BARRIER + AT_SUB_GROUP_BARRIER)));
    const subGroupsWait = isSet(votes, AT_SUB_GROUP_BARRIER);
    if (kernel.mayDiverge) {
      const areApart = isSet(emit.and(votes, POINT_MASK), emit.lshr(votes, POINT_BITS));
      markIf(emit, emit.and(areApart, emit.not(subGroupsWait)), () => markAtPoint(emit, next, resumable, kernel));
    }
    return [next, emit.resize(subGroupsWait, I32)];
  });
  emit.effect({ op: 'ret' });

  const fn = { name: source.name, parameters: [args], returnType: VOID, blocks };
  inlineCalls(fn, new Map([[step.name, step]]));
  return fn;
}

/** Intel's CPU driver would hoist what follows from them out of the rounds, and may crash as it carries that over a barrier. */
function loadLocalIds(step: IrFunction, offset: number): void {
  const frame = present(step.parameters[1]);
  rewriteInstructions(step, (each, builder) =>
    isCallTo(each, Intrinsic.localId) ? builder.load(I32, builder.offset(frame, offset + 4 * axisOf(each))) : undefined,
  );
}

/** With the frame in registers, every slot would need a phi at every resume point, and a CPU's driver would be slow to build. */
function pinAccesses(step: IrFunction, pinsEveryAccess: boolean): void {
  const [, frame] = step.parameters;
  const instructions = instructionsOf(step);
  const slots = new Set<Value | undefined>(
    instructions.filter(({ op, operands }) => op === 'ptradd' && operands[0] === frame).map(({ result }) => result),
  ).add(frame);
  for (const each of instructions) {
    if ((each.op === 'load' || each.op === 'store') && (pinsEveryAccess || slots.has(each.operands.at(-1))))
      each.volatile = true;
  }
}

function voteAt(emit: Emitter, point: Value): Value {
  const bits = emit.and(point, POINT_MASK);
  const kind = emit.shl(i32(AT_WORK_GROUP_BARRIER), emit.and(point, 1));
  const waits = emit.select(emit.compare('ne', point, FINISHED), kind, 0);
  return emit.or(waits, emit.or(bits, emit.shl(emit.xor(bits, POINT_MASK), POINT_BITS)));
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
