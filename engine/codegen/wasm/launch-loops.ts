/** The loops around a kernel that run a share of its work-items, as `abi.ts` describes. */
import { present } from '../../expect.ts';
import { Intrinsic } from '../../ir/intrinsics.ts';
import type { IrFunction, Value } from '../../ir/ir.ts';
import type { KernelInfo } from '../../ir/kernel.ts';
import { scratchSize } from '../../ir/passes/local-scratch.ts';
import { FINISHED, START, type ResumableKernel } from '../../ir/passes/split-barriers.ts';
import { I32, PTR, roundUp, VOID } from '../../ir/types.ts';
import { i32, register } from '../../ir/values.ts';
import { barrierMark, LaunchRecord } from './abi.ts';
import { LoopBuilder } from './loop-builder.ts';
import { environmentOperands, type Environment } from './work-item.ts';

const AXES = [0, 1, 2];
const ZERO = i32(0);
const ORIGIN = [ZERO, ZERO, ZERO];

/** A work-item's frame ends with its resume point. */
export function frameStride({ frameBytes, frameAlign }: ResumableKernel): number {
  return roundUp(frameBytes + 4, frameAlign);
}

export interface WorkFunction {
  readonly name: string;
  /** How many work-items along the first axis one call runs. A power of two. */
  readonly items: number;
  /** Present when it stops at barriers. */
  readonly frameStride?: number;
  readonly barriers?: ResumableKernel['barriers'];
}

/**
 * Gives `(arguments, launch, workspace, first, count)`. `single` runs the work-items that do not fill the `lanes`.
 * `scratchBytes` is local memory for each item that the kernel's description does not count, which the frames follow.
 */
export function launchLoops(
  name: string,
  kernel: KernelInfo,
  { single, lanes }: { readonly single: WorkFunction; readonly lanes?: WorkFunction },
  scratchBytes: number,
): IrFunction {
  const [args, launch, workspace, first, count] = [
    register(PTR),
    register(PTR),
    register(PTR),
    register(I32),
    register(I32),
  ];
  const fn: IrFunction = { name, parameters: [args, launch, workspace, first, count], returnType: VOID, blocks: [] };
  const builder = new LoopBuilder(fn);
  const sizes = (field: number): Value[] =>
    AXES.map((axis) =>
      axis < kernel.dimensions ? builder.load(I32, builder.offset(launch, field + 4 * axis)) : i32(1),
    );
  const environment: Environment = {
    [Intrinsic.globalId]: ORIGIN,
    [Intrinsic.localId]: ORIGIN,
    [Intrinsic.groupId]: ORIGIN,
    [Intrinsic.globalSize]: sizes(LaunchRecord.globalSize),
    [Intrinsic.localSize]: sizes(LaunchRecord.localSize),
    [Intrinsic.groupCount]: sizes(LaunchRecord.groupCount),
    [Intrinsic.localMemory]: [workspace],
    [Intrinsic.constants]: [builder.load(PTR, builder.offset(launch, LaunchRecord.constants))],
    [Intrinsic.messages]: [builder.load(PTR, builder.offset(launch, LaunchRecord.messages))],
  };
  const run = (work: WorkFunction, item: Environment): void =>
    builder.effect({ op: 'call', callee: work.name }, [args, ...environmentOperands(item)]);
  const end = builder.binary('add', first, count);

  const runRow = (x: Value, length: Value, outer: readonly Value[]): void => {
    const stretch = (work: WorkFunction, from: Value, to: Value): void => {
      const body = (index: Value): void => run(work, { ...environment, [Intrinsic.globalId]: [index, ...outer] });
      builder.when(builder.compare('ne', from, to), () => builder.count(from, to, body, work.items));
    };
    const rest = lanes ? builder.binary('add', x, builder.binary('and', length, i32(-lanes.items))) : x;
    if (lanes) stretch(lanes, x, rest);
    stretch(single, rest, builder.binary('add', x, length));
  };

  const markDivergence = ({ barriers }: WorkFunction, point: Value): void => {
    let mark: Value = ZERO;
    for (const [each, location] of barriers ?? []) {
      mark = builder.select(builder.compare('eq', point, i32(each)), i32(barrierMark(location, kernel)), mark);
    }
    builder.store(mark, builder.offset(launch, LaunchRecord.divergence));
  };

  const runGroups = (work: WorkFunction): void => {
    const items = environment[Intrinsic.localSize].reduce((product, size) => builder.binary('mul', product, size));
    const localEnd = builder.offset(workspace, builder.load(I32, builder.offset(launch, LaunchRecord.frames)));
    const frames = builder.offset(localEnd, scratchSize(builder, items, scratchBytes));
    builder.count(first, end, (linearId) => {
      const groupId = coordinatesOf(builder, linearId, environment[Intrinsic.groupCount]);
      const group = { ...environment, [Intrinsic.groupId]: groupId };
      const overItems: OverItems = (body) => overGroup(builder, group, work.items, body);
      if (work.frameStride === undefined) overItems((item) => run(work, item));
      else
        inRounds(
          builder,
          overItems,
          frames,
          work.frameStride,
          (item, frame, resume) => builder.call(work.name, I32, [args, frame, resume, ...environmentOperands(item)]),
          (point) => markDivergence(work, point),
        );
    });
  };

  builder.when(builder.compare('ne', count, ZERO), () => {
    if (!kernel.hasWorkGroups) overRows(builder, environment[Intrinsic.globalSize], first, end, runRow);
    else if (!lanes) runGroups(single);
    else {
      const excess = builder.binary('and', present(environment[Intrinsic.localSize][0]), i32(lanes.items - 1));
      builder.when(builder.compare('eq', excess, ZERO), () => runGroups(lanes));
      builder.when(builder.compare('ne', excess, ZERO), () => runGroups(single));
    }
  });
  builder.effect({ op: 'ret' });
  return fn;
}

function coordinatesOf(builder: LoopBuilder, linearId: Value, sizes: readonly Value[]): Value[] {
  let rest = linearId;
  return sizes.map((size) => {
    const coordinate = builder.binary('urem', rest, size);
    rest = builder.binary('udiv', rest, size);
    return coordinate;
  });
}

/** A row at a time, so that the innermost loop only counts, and can be vectorised. */
function overRows(
  builder: LoopBuilder,
  sizes: readonly Value[],
  first: Value,
  end: Value,
  body: (x: Value, length: Value, outer: readonly Value[]) => void,
): void {
  const position = builder.variable(first);
  builder.repeat(() => {
    const start = position.get();
    const [x = ZERO, ...outer] = coordinatesOf(builder, start, sizes);
    const length = builder.call('llvm.umin.i32', I32, [
      builder.binary('sub', end, start),
      builder.binary('sub', present(sizes[0]), x),
    ]);
    body(x, length, outer);
    position.set(builder.binary('add', start, length));
    return builder.compare('ne', position.get(), end);
  });
}

/** `call` counts the calls of the body within the group. */
type ItemBody = (item: Environment, call: Value) => void;
type OverItems = (body: ItemBody) => void;

function overGroup(builder: LoopBuilder, group: Environment, itemsPerCall: number, body: ItemBody): void {
  const sizes = group[Intrinsic.localSize];
  const starts = AXES.map((axis) =>
    builder.binary('mul', present(group[Intrinsic.groupId][axis]), present(sizes[axis])),
  );
  const nest = (localId: Value[], linearId: Value): void => {
    const axis = AXES.length - 1 - localId.length;
    const size = sizes[axis];
    if (size) {
      const step = i32(axis === 0 ? itemsPerCall : 1);
      const calls = builder.binary('udiv', size, step);
      builder.count(ZERO, calls, (index) => {
        const id = builder.binary('mul', index, step, ['nuw']);
        nest([id, ...localId], builder.binary('add', builder.binary('mul', linearId, calls), index));
      });
    } else {
      const globalId = localId.map((index, axis) => builder.binary('add', present(starts[axis]), index, ['nuw']));
      body({ ...group, [Intrinsic.localId]: localId, [Intrinsic.globalId]: globalId }, linearId);
    }
  };
  nest([], ZERO);
}

/** The schedule that `split-barriers.ts` asks for. */
function inRounds(
  builder: LoopBuilder,
  overItems: OverItems,
  frames: Value,
  stride: number,
  step: (item: Environment, frame: Value, resume: Value) => Value,
  onDivergence: (point: Value) => void,
): void {
  const frameOf = (linearId: Value): Value => builder.offset(frames, builder.binary('mul', linearId, i32(stride)));
  const pointOf = (frame: Value): Value => builder.offset(frame, stride - 4);
  overItems((_, linearId) => builder.store(i32(START), pointOf(frameOf(linearId))));

  // The bits of all the resume points that work-items wait at: the lowest is set while one waits for its sub-group.
  const waiting = builder.variable(ZERO);
  builder.repeat(() => {
    const subGroupsOnly = builder.binary('and', waiting.get(), i32(1));
    waiting.set(ZERO);
    // These two are equal only if every work-item is at the same point.
    const [highest, commonBits] = [builder.variable(ZERO), builder.variable(i32(-1))];
    overItems((item, linearId) => {
      const frame = frameOf(linearId);
      const point = builder.variable(builder.load(I32, pointOf(frame)));
      builder.when(builder.compare('eq', builder.binary('and', point.get(), subGroupsOnly), subGroupsOnly), () => {
        point.set(step(item, frame, point.get()));
        builder.store(point.get(), pointOf(frame));
      });
      const stillWaiting = builder.select(builder.compare('eq', point.get(), i32(FINISHED)), ZERO, point.get());
      waiting.set(builder.binary('or', waiting.get(), stillWaiting));
      highest.set(builder.call('llvm.umax.i32', I32, [highest.get(), point.get()]));
      commonBits.set(builder.binary('and', commonBits.get(), point.get()));
    });
    const isAtGroupBarrier = builder.compare('eq', builder.binary('and', waiting.get(), i32(1)), ZERO);
    const areApart = builder.compare('ne', highest.get(), commonBits.get());
    builder.when(builder.binary('and', isAtGroupBarrier, areApart), () => onDivergence(highest.get()));
    return builder.compare('ne', waiting.get(), ZERO);
  });
}
