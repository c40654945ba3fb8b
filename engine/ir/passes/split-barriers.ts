/**
 * Turns a kernel into a function that runs one work-item up to its next barrier, for a device that runs several
 * work-items on one thread, or whose own barriers are too strict.
 *
 * The caller goes in rounds. Work-items that wait for their sub-group go on in the next round; those that wait for the
 * work-group go on once no work-item waits for a sub-group.
 */
import type { SourceLocation } from '../../diagnostic.ts';
import { present } from '../../expect.ts';
import { getOrAdd } from '../../get-or-add.ts';
import { liveOnEntry } from '../analysis/liveness.ts';
import { Builder, newBlock } from '../builder.ts';
import { entryOf } from '../control-flow.ts';
import { Intrinsic } from '../intrinsics.ts';
import type { Block, Instruction, IrFunction, Register, Value } from '../ir.ts';
import { cloneFunction, isCallTo, operand, rewriteInstructions } from '../rewrite.ts';
import { alignOf, I1, I32, I8, PTR, roundUp, sizeOf } from '../types.ts';
import { i32, register } from '../values.ts';
import { type RecipeOptions, Recipes } from './recipes.ts';
import { repairSsa } from './repair-ssa.ts';

/** Resume points. Above these two, an even one waits for the work-group and an odd one for the sub-group. */
export const START = 0;
export const FINISHED = 1;

export function isBarrier(instruction: Instruction): boolean {
  return isCallTo(instruction, Intrinsic.workGroupBarrier) || isCallTo(instruction, Intrinsic.subGroupBarrier);
}

export interface ResumableKernel {
  /** `i32 (ptr arguments, ptr frame, i32 resume)`, which gives the next resume point. It has no `alloca`. */
  readonly fn: IrFunction;
  /** Each work-item's frame holds its private memory and the values that it keeps across a barrier. */
  readonly frameBytes: number;
  readonly frameAlign: number;
  /** The line of the barrier before each resume point. */
  readonly barriers: ReadonlyMap<number, SourceLocation | undefined>;
}

interface Cut {
  readonly point: number;
  readonly location?: SourceLocation;
  readonly before: Block;
  readonly after: Block;
}

/** Where a work-item's state waits at a barrier. */
export interface StateStore {
  /** The address of a private variable. */
  reserve(builder: Builder, size: number, align: number): Value;
  slotOf(builder: Builder, value: Register, use: 'save' | 'restore'): Value;
}

/** Hands out offsets. */
export class Slots {
  bytes = 0;
  align = 4;
  private readonly offsets = new Map<Register, number>();

  allocate(size: number, align: number): number {
    const offset = roundUp(this.bytes, Math.max(align, 4));
    this.bytes = offset + size;
    this.align = Math.max(this.align, align);
    return offset;
  }

  offsetOf(value: Register): number {
    return getOrAdd(this.offsets, value, () => this.allocate(sizeOf(value.type), alignOf(value.type)));
  }
}

export function splitAtBarriers(kernel: IrFunction): ResumableKernel {
  const fn = cloneFunction(kernel);
  const [frame, resume] = [register(PTR, 'frame'), register(I32, 'resume')];
  const slots = new Slots();
  const resumptions = stopAtBarriers(fn, {
    reserve: (builder, size, align) => builder.offset(frame, slots.allocate(size, align)),
    slotOf: (builder, value) => builder.offset(frame, slots.offsetOf(value)),
  });
  fn.parameters.push(frame, resume);

  const [dispatch, finished] = [newBlock('dispatch'), newBlock('finished')];
  const cases = resumptions.map(({ point }) => BigInt(point));
  const targets = [finished, ...resumptions.map(({ start }) => start)];
  new Builder(dispatch).effect({ op: 'switch', cases, targets }, [resume]);
  new Builder(finished).effect({ op: 'ret' }, [i32(FINISHED)]);
  fn.blocks = [dispatch, ...fn.blocks, finished];
  const barriers = new Map(resumptions.slice(1).map(({ point, location }) => [point, location]));
  return { fn, frameBytes: roundUp(slots.bytes, slots.align), frameAlign: slots.align, barriers };
}

export interface Resumption {
  readonly point: number;
  /** No block leads to it. */
  readonly start: Block;
  /** Of the barrier before it. */
  readonly location?: SourceLocation;
}

/** Makes each barrier a return of the next resume point. Gives where the function starts for each, `START` first. */
export function stopAtBarriers(fn: IrFunction, store: StateStore, options?: RecipeOptions): Resumption[] {
  const cuts = cutAtBarriers(fn, store);
  fn.returnType = I32;

  const live = liveOnEntry(fn);
  const recipes = new Recipes(fn, options);
  const definitions = new Map<Register, Map<Block, Value>>();
  const homes = new Map(fn.blocks.flatMap((block) => block.instructions.map(({ result }) => [result, block] as const)));
  const restored = new Set<Value>();
  const saves: Instruction[] = [];
  const resumptions = cuts.map(({ point, location, before, after }) => {
    const landing = new Builder(newBlock(`resume${point}`));
    const leaving = new Builder(before, before.instructions.pop()?.location);
    const needed = [...present(live.get(after))];
    const rebuilt = new Map<Value, Value>();
    const kept = new Set(needed.flatMap((value) => recipes.ingredientsOf(value)));
    for (const value of kept) {
      leaving.store(value.type === I1 ? leaving.cast('zext', value, I8) : value, store.slotOf(leaving, value, 'save'));
      saves.push(present(before.instructions.at(-1)));
      const slot = store.slotOf(landing, value, 'restore');
      const loaded =
        value.type === I1 ? landing.cast('trunc', landing.load(I8, slot), I1) : landing.load(value.type, slot);
      rebuilt.set(value, loaded);
      restored.add(loaded);
    }
    for (const value of new Set([...kept, ...needed])) {
      const known = getOrAdd(definitions, value, () => new Map<Block, Value>([[present(homes.get(value)), value]]));
      known.set(landing.block, recipes.rebuild(landing, value, rebuilt));
    }
    leaving.effect({ op: 'ret' }, [i32(point)]);
    landing.jump(after);
    return { point, location, start: landing.block };
  });
  fn.blocks.push(...resumptions.map(({ start }) => start));
  repairSsa(fn, definitions);

  // A value that was only restored since the last barrier is in its slot already.
  const needless = new Set(saves.filter((save) => restored.has(operand(save, 0))));
  rewriteInstructions(fn, (instruction) => (needless.has(instruction) ? 'drop' : undefined));
  return [{ point: START, start: entryOf(fn) }, ...resumptions];
}

/** Ends a block at each barrier, with a jump for now, and moves private memory into the store. */
function cutAtBarriers(fn: IrFunction, store: StateStore): Cut[] {
  const cuts: Cut[] = [];
  rewriteInstructions(fn, (instruction, builder, addBlock) => {
    if (instruction.op === 'alloca') return store.reserve(builder, instruction.size, instruction.align);
    if (instruction.op === 'ret') instruction.operands = [i32(FINISHED)];
    if (!isBarrier(instruction)) return undefined;
    const point = 2 * (cuts.length + 1) + Number(isCallTo(instruction, Intrinsic.subGroupBarrier));
    const after = addBlock(`after${point}`);
    cuts.push({ point, location: instruction.location, before: builder.block, after });
    builder.jump(after);
    builder.block = after;
    return 'drop';
  });
  return cuts;
}
