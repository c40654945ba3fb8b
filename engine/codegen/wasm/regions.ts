/**
 * Cuts a kernel into regions, each from one barrier to the next, where every work-item of a group must take the same
 * way from barrier to barrier. A region is then a plain loop over the work-items, and a sub-group's barrier as good as
 * the group's. What is the same for the whole group is kept once, and every other value in an array.
 */
import type { Builder } from '../../ir/builder.ts';
import { removeUnreachableBlocks, reversePostorder } from '../../ir/control-flow.ts';
import type { Block, IrFunction, Register, Value } from '../../ir/ir.ts';
import { localLinearIdOf } from '../../ir/passes/local-scratch.ts';
import { isBarrier, Slots, stopAtBarriers } from '../../ir/passes/split-barriers.ts';
import { cloneFunction, instructionsOf, operand, rewriteInstructions } from '../../ir/rewrite.ts';
import { I32, PTR, roundUp, sizeOf, VOID } from '../../ir/types.ts';
import { i32, register } from '../../ir/values.ts';
import { withUniformBarriers } from './uniform-barriers.ts';

/** An address that is worked out again stays a scalar among lanes, and one that is kept makes a gather. */
const LONGEST_RECIPE = 64;
/** Code that several barriers lead to is in the region of each. */
const MOST_GROWTH = 3;
/** Each region has loops and lanes of its own, which take time to build. */
const MOST_BARRIERS = 60;

export interface Regions {
  /**
   * By resume point, each `void (ptr arguments, ptr before, ptr after, ptr frames, i32 capacity)` for one work-item:
   * - `before` is a copy of the group's state as the region began, and `after` is that state. It starts with the resume
   *   point.
   * - `frames` has `frameBytes` for each of `capacity` work-items, which is a multiple of 32.
   */
  readonly byPoint: ReadonlyMap<number, IrFunction>;
  readonly stateBytes: number;
  readonly stateAlign: number;
  readonly frameBytes: number;
}

/** Undefined unless all work-items are sure to meet at each barrier. */
export function cutIntoRegions(kernel: IrFunction): Regions | undefined {
  if (instructionsOf(kernel).filter(isBarrier).length > MOST_BARRIERS) return undefined;
  const uniform = withUniformBarriers(kernel);
  if (!uniform) return undefined;
  const { fn } = uniform;
  const isShared = (value: Register): boolean => uniform.shared.has(value);

  const [before, after, frames, capacity] = [register(PTR), register(PTR), register(PTR), register(I32)];
  const [state, columns] = [new Slots(), new Slots()];
  state.allocate(sizeOf(I32), sizeOf(I32));
  const inColumn = (builder: Builder, offset: number, stride: number): Value => {
    const column = builder.offset(frames, builder.binary('mul', capacity, i32(offset)));
    return builder.offset(column, builder.binary('mul', localLinearIdOf(builder), i32(stride)));
  };
  const resumptions = stopAtBarriers(
    fn,
    {
      reserve: (builder, size, align) =>
        inColumn(builder, columns.allocate(roundUp(size, align), align), roundUp(size, align)),
      slotOf: (builder, value, use) =>
        isShared(value)
          ? builder.offset(use === 'save' ? after : before, state.offsetOf(value))
          : inColumn(builder, columns.offsetOf(value), sizeOf(value.type)),
    },
    { longest: LONGEST_RECIPE, isStaple: isShared },
  );
  rewriteInstructions(fn, (instruction, builder) => {
    if (instruction.op !== 'ret') return undefined;
    builder.store(operand(instruction, 0), after);
    builder.effect({ op: 'ret' });
    return 'drop';
  });

  const copies = resumptions.flatMap(({ start }) => reversePostorder(start));
  if (sizeOfCode(copies) > MOST_GROWTH * sizeOfCode(fn.blocks)) return undefined;
  const whole = { ...fn, parameters: [...fn.parameters, before, after, frames, capacity], returnType: VOID };
  return {
    byPoint: new Map(resumptions.map(({ point, start }) => [point, regionFrom(start, whole)])),
    stateBytes: state.bytes,
    stateAlign: state.align,
    frameBytes: roundUp(columns.bytes, sizeOf(I32)),
  };
}

function sizeOfCode(blocks: readonly Block[]): number {
  return blocks.reduce((size, { instructions }) => size + instructions.length, 0);
}

/** A copy of what `start` leads to, without the phis that then have no choice. */
function regionFrom(start: Block, whole: IrFunction): IrFunction {
  const fn = cloneFunction({ ...whole, blocks: [start, ...whole.blocks.filter((block) => block !== start)] });
  removeUnreachableBlocks(fn);
  rewriteInstructions(fn, ({ op, operands }) => (op === 'phi' && operands.length === 1 ? operands[0] : undefined));
  return fn;
}
