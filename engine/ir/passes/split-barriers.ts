/**
 * Turns a kernel into a function that runs one work-item up to its next barrier, for a device that runs several
 * work-items on one thread, or whose own barriers are too strict.
 *
 * The caller goes in rounds. Work-items that wait for their sub-group go on in the next round; those that wait for the
 * work-group go on once no work-item waits for a sub-group.
 */
import type { SourceLocation } from '../../diagnostic.ts';
import { present } from '../../expect.ts';
import { liveOnEntry } from '../analysis/liveness.ts';
import { Builder, newBlock } from '../builder.ts';
import { entryOf } from '../control-flow.ts';
import { Intrinsic } from '../intrinsics.ts';
import type { Block, Instruction, IrFunction, Register, Value } from '../ir.ts';
import { cloneFunction, isCallTo, operand, rewriteInstructions } from '../rewrite.ts';
import { alignOf, I1, I32, I8, PTR, roundUp, sizeOf } from '../types.ts';
import { i32, register } from '../values.ts';
import { Recipes } from './recipes.ts';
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

class Frame {
  readonly pointer = register(PTR, 'frame');
  bytes = 0;
  align = 4;
  private readonly slots = new Map<Register, number>();

  allocate(size: number, align: number): number {
    const offset = roundUp(this.bytes, Math.max(align, 4));
    this.bytes = offset + size;
    this.align = Math.max(this.align, align);
    return offset;
  }

  save(builder: Builder, value: Register): void {
    builder.store(value.type === I1 ? builder.cast('zext', value, I8) : value, this.slotOf(builder, value));
  }

  restore(builder: Builder, value: Register): Register {
    const slot = this.slotOf(builder, value);
    return value.type === I1 ? builder.cast('trunc', builder.load(I8, slot), I1) : builder.load(value.type, slot);
  }

  private slotOf(builder: Builder, value: Register): Value {
    const offset = this.slots.get(value) ?? this.allocate(sizeOf(value.type), alignOf(value.type));
    this.slots.set(value, offset);
    return builder.offset(this.pointer, offset);
  }
}

export function splitAtBarriers(kernel: IrFunction): ResumableKernel {
  const fn = cloneFunction(kernel);
  const frame = new Frame();
  const resume = register(I32, 'resume');
  const cuts = cutAtBarriers(fn, frame);
  fn.parameters.push(frame.pointer, resume);
  fn.returnType = I32;

  const live = liveOnEntry(fn);
  const recipes = new Recipes(fn);
  const definitions = new Map<Register, Map<Block, Value>>();
  const homes = new Map(fn.blocks.flatMap((block) => block.instructions.map(({ result }) => [result, block] as const)));
  const restored = new Set<Value>();
  const saves: Instruction[] = [];
  const landings = cuts.map(({ point, before, after }) => {
    const landing = new Builder(newBlock(`resume${point}`));
    const leaving = new Builder(before, before.instructions.pop()?.location);
    const rebuilt = new Map<Value, Value>();
    for (const value of present(live.get(after))) {
      const known = definitions.get(value) ?? new Map([[present(homes.get(value)), value]]);
      definitions.set(value, known);
      if (recipes.has(value)) known.set(landing.block, recipes.rebuild(landing, value, rebuilt));
      else {
        frame.save(leaving, value);
        saves.push(present(before.instructions.at(-1)));
        const loaded = frame.restore(landing, value);
        known.set(landing.block, loaded);
        restored.add(loaded);
      }
    }
    leaving.effect({ op: 'ret' }, [i32(point)]);
    landing.jump(after);
    return landing.block;
  });

  const [dispatch, finished] = [newBlock('dispatch'), newBlock('finished')];
  const cases = [START, ...cuts.map(({ point }) => point)].map(BigInt);
  new Builder(dispatch).effect({ op: 'switch', cases, targets: [finished, entryOf(fn), ...landings] }, [resume]);
  new Builder(finished).effect({ op: 'ret' }, [i32(FINISHED)]);
  fn.blocks = [dispatch, ...fn.blocks, ...landings, finished];
  repairSsa(fn, definitions);

  // A value that was only restored since the last barrier is in its slot already.
  const needless = new Set(saves.filter((save) => restored.has(operand(save, 0))));
  rewriteInstructions(fn, (instruction) => (needless.has(instruction) ? 'drop' : undefined));
  const barriers = new Map(cuts.map(({ point, location }) => [point, location]));
  return { fn, frameBytes: roundUp(frame.bytes, frame.align), frameAlign: frame.align, barriers };
}

/** Ends a block at each barrier, with a jump for now, and moves private memory into the frame. */
function cutAtBarriers(fn: IrFunction, frame: Frame): Cut[] {
  const cuts: Cut[] = [];
  rewriteInstructions(fn, (instruction, builder, addBlock) => {
    if (instruction.op === 'alloca')
      return builder.offset(frame.pointer, frame.allocate(instruction.size, instruction.align));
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
