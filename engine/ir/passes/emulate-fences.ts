/**
 * Release and acquire between work-groups, for a language whose fences do not reach that far. A GPU does its atomic and
 * volatile accesses in the cache that all groups share, but not in order. So a work-item waits for each write that a release
 * may publish, and reads past its own cache after an acquire.
 */
import { present } from '../../expect.ts';
import { accessesOf, acquires, pointerOf, releases } from '../analysis/accesses.ts';
import { PointerOrigins } from '../analysis/pointer-origins.ts';
import { predecessorMap, successorsOf } from '../control-flow.ts';
import type { Block, Instruction, IrFunction, Value } from '../ir.ts';
import { instructionsOf, operand } from '../rewrite.ts';
import { I32, PTR, storeSize } from '../types.ts';
import { lowerInstructions, type Emitter } from './emitter.ts';

/** The kernel must be legal. `hiddenZero` gives an i32 whose value the driver's compiler cannot know. */
export function emulateFences(kernel: IrFunction, hiddenZero: (emit: Emitter) => Value): void {
  if (!instructionsOf(kernel).some((each) => acquires(each) || releases(each))) return;
  const origins = new PointerOrigins(kernel);
  const isGlobal = (each: Instruction): boolean =>
    each.op === 'fence' || accessesOf(each).some(({ pointer }) => origins.spacesOf(pointer).has('global'));
  const predecessors = predecessorMap(kernel);
  const acquired = beyond(
    kernel,
    (each) => acquires(each) && isGlobal(each),
    successorsOf,
    (list) => list,
  );
  const released = beyond(
    kernel,
    (each) => releases(each) && isGlobal(each),
    (block) => present(predecessors.get(block)),
    (list) => list.toReversed(),
  );

  for (const each of acquired) if (each.op === 'load' && isGlobal(each)) each.volatile = true;
  const awaited = new Set(
    [...released].filter((each) => accessesOf(each).some(({ writes }) => writes) && isGlobal(each)),
  );
  lowerInstructions(kernel, (instruction, emit) => {
    if (!awaited.has(instruction)) return undefined;
    emit.append(instruction);
    awaitWrite(emit, instruction, hiddenZero(emit));
    return 'drop';
  });
}

/** Accesses to one word do keep their order, and a branch must wait for what it tests. It is never taken. */
function awaitWrite(emit: Emitter, write: Instruction, zero: Value): void {
  const pointer = pointerOf(write);
  const size = storeSize((write.result ?? operand(write, 0)).type);
  const lastWord = size < 4 ? emit.fromBits(emit.and(emit.toBits(pointer), -4), PTR) : emit.offset(pointer, size - 4);
  const touch = (): Value =>
    emit.value({ op: 'atomicrmw', operation: 'or', ordering: 'monotonic' }, I32, [lastWord, zero]);
  const receipt = write.result?.type === I32 ? write.result : touch();
  emit.when(emit.compare('ne', emit.and(receipt, zero), 0), touch);
}

/** The instructions that lie past one that `isStart`, in the direction that `nextOf` and `inOrder` set. */
function beyond(
  fn: IrFunction,
  isStart: (instruction: Instruction) => boolean,
  nextOf: (block: Block) => readonly Block[],
  inOrder: (instructions: readonly Instruction[]) => readonly Instruction[],
): Set<Instruction> {
  const starts = fn.blocks.filter(({ instructions }) => instructions.some(isStart));
  const blocks = new Set(starts.flatMap(nextOf));
  for (const block of blocks) for (const next of nextOf(block)) blocks.add(next);
  const tails = starts
    .map(({ instructions }) => inOrder(instructions))
    .flatMap((list) => list.slice(list.findIndex(isStart) + 1));
  return new Set([...tails, ...[...blocks].flatMap(({ instructions }) => instructions)]);
}
