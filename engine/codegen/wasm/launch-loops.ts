/** The loops around a kernel that run a share of its work-items, as `abi.ts` describes. */
import { present } from '../../expect.ts';
import { Intrinsic } from '../../ir/intrinsics.ts';
import type { IrFunction, Value } from '../../ir/ir.ts';
import type { KernelInfo } from '../../ir/kernel.ts';
import { scratchSize } from '../../ir/passes/local-scratch.ts';
import { FINISHED, START, type ResumableKernel } from '../../ir/passes/split-barriers.ts';
import { I32, PTR, roundUp, VOID } from '../../ir/types.ts';
import { i32, register } from '../../ir/values.ts';
import { LaunchRecord } from './abi.ts';
import { LoopBuilder } from './loop-builder.ts';
import { environmentOperands, type Environment } from './work-item.ts';

const AXES = [0, 1, 2];
const ZERO = i32(0);
const ORIGIN = [ZERO, ZERO, ZERO];

/** A work-item's frame ends with its resume point. */
export function frameStride({ frameBytes, frameAlign }: ResumableKernel): number {
  return roundUp(frameBytes + 4, frameAlign);
}

/** For a kernel with barriers. */
export interface FrameLayout {
  readonly stride: number;
  /** Local memory for each item that the kernel's description does not count, and that the frames must make way for. */
  readonly scratchBytes: number;
}

/** Gives `(arguments, launch, workspace, first, count)`. */
export function launchLoops(
  name: string,
  kernel: KernelInfo,
  workItem: string,
  layout: FrameLayout | undefined,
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
  const runItem = (item: Environment): void =>
    builder.effect({ op: 'call', callee: workItem }, [args, ...environmentOperands(item)]);
  const end = builder.binary('add', first, count);

  builder.when(builder.compare('ne', count, ZERO), () => {
    if (!kernel.hasWorkGroups) {
      overRows(builder, environment[Intrinsic.globalSize], first, end, (id) =>
        runItem({ ...environment, [Intrinsic.globalId]: id }),
      );
      return;
    }
    const items = environment[Intrinsic.localSize].reduce((product, size) => builder.binary('mul', product, size));
    const localEnd = builder.offset(workspace, builder.load(I32, builder.offset(launch, LaunchRecord.frames)));
    const frames = builder.offset(localEnd, scratchSize(builder, items, layout?.scratchBytes ?? 0));
    builder.count(first, end, (linearId) => {
      const group = {
        ...environment,
        [Intrinsic.groupId]: coordinatesOf(builder, linearId, environment[Intrinsic.groupCount]),
      };
      if (!layout) overGroup(builder, group, runItem);
      else
        inRounds(builder, group, frames, layout.stride, (item, frame, resume) =>
          builder.call(workItem, I32, [args, frame, resume, ...environmentOperands(item)]),
        );
    });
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
  body: (id: Value[]) => void,
): void {
  const position = builder.variable(first);
  builder.repeat(() => {
    const start = position.get();
    const [x = ZERO, ...outer] = coordinatesOf(builder, start, sizes);
    const length = builder.call('llvm.umin.i32', I32, [
      builder.binary('sub', end, start),
      builder.binary('sub', present(sizes[0]), x),
    ]);
    builder.count(x, builder.binary('add', x, length), (index) => body([index, ...outer]));
    position.set(builder.binary('add', start, length));
    return builder.compare('ne', position.get(), end);
  });
}

function overGroup(builder: LoopBuilder, group: Environment, body: (item: Environment, linearId: Value) => void): void {
  const sizes = group[Intrinsic.localSize];
  const starts = AXES.map((axis) =>
    builder.binary('mul', present(group[Intrinsic.groupId][axis]), present(sizes[axis])),
  );
  const nest = (localId: Value[], linearId: Value): void => {
    const size = sizes[AXES.length - 1 - localId.length];
    if (size)
      builder.count(ZERO, size, (index) =>
        nest([index, ...localId], builder.binary('add', builder.binary('mul', linearId, size), index)),
      );
    else {
      const globalId = localId.map((index, axis) => builder.binary('add', present(starts[axis]), index, ['nuw']));
      body({ ...group, [Intrinsic.localId]: localId, [Intrinsic.globalId]: globalId }, linearId);
    }
  };
  nest([], ZERO);
}

/** The schedule that `split-barriers.ts` asks for. */
function inRounds(
  builder: LoopBuilder,
  group: Environment,
  frames: Value,
  stride: number,
  step: (item: Environment, frame: Value, resume: Value) => Value,
): void {
  const frameOf = (linearId: Value): Value => builder.offset(frames, builder.binary('mul', linearId, i32(stride)));
  const pointOf = (frame: Value): Value => builder.offset(frame, stride - 4);
  overGroup(builder, group, (_, linearId) => builder.store(i32(START), pointOf(frameOf(linearId))));

  // The bits of all the resume points that work-items wait at: the lowest is set while one waits for its sub-group.
  const waiting = builder.variable(ZERO);
  builder.repeat(() => {
    const subGroupsOnly = builder.binary('and', waiting.get(), i32(1));
    waiting.set(ZERO);
    overGroup(builder, group, (item, linearId) => {
      const frame = frameOf(linearId);
      const point = builder.variable(builder.load(I32, pointOf(frame)));
      builder.when(builder.compare('eq', builder.binary('and', point.get(), subGroupsOnly), subGroupsOnly), () => {
        point.set(step(item, frame, point.get()));
        builder.store(point.get(), pointOf(frame));
      });
      const stillWaiting = builder.select(builder.compare('eq', point.get(), i32(FINISHED)), ZERO, point.get());
      waiting.set(builder.binary('or', waiting.get(), stillWaiting));
    });
    return builder.compare('ne', waiting.get(), ZERO);
  });
}
