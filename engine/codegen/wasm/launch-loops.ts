/** The loops around a kernel that run a share of its work-items, as `abi.ts` describes. */
import { present } from '../../expect.ts';
import { Intrinsic } from '../../ir/intrinsics.ts';
import type { IrFunction, Value } from '../../ir/ir.ts';
import type { KernelInfo } from '../../ir/kernel.ts';
import { scratchSize } from '../../ir/passes/local-scratch.ts';
import { I32, PTR, VOID } from '../../ir/types.ts';
import { i32, register } from '../../ir/values.ts';
import { LaunchRecord } from './abi.ts';
import { overRowsOfGroup, runRow, type Work } from './item-loops.ts';
import { LoopBuilder } from './loop-builder.ts';
import type { Environment } from './work-item.ts';

const AXES = [0, 1, 2];
const ZERO = i32(0);
const ORIGIN = [ZERO, ZERO, ZERO];

/** One call of a kernel, as its code is written. */
export interface Launch {
  readonly builder: LoopBuilder;
  readonly arguments: Value;
  readonly record: Value;
  readonly workspace: Value;
  /** With every id zero. */
  readonly environment: Environment;
  /** The linear ids of its work-items or groups, from `first` to before `end`. There is at least one. */
  readonly first: Value;
  readonly end: Value;
}

export type LaunchBody = (launch: Launch) => void;
export type GroupBody = (launch: Launch, group: Environment, frames: Value) => void;

/** Gives `(arguments, launch, workspace, first, count)`. */
export function launchLoops(name: string, kernel: KernelInfo, body: LaunchBody): IrFunction {
  const [args, record, workspace] = [register(PTR), register(PTR), register(PTR)];
  const [first, count] = [register(I32), register(I32)];
  const fn: IrFunction = { name, parameters: [args, record, workspace, first, count], returnType: VOID, blocks: [] };
  const builder = new LoopBuilder(fn);
  const sizes = (field: number): Value[] =>
    AXES.map((axis) =>
      axis < kernel.dimensions ? builder.load(I32, builder.offset(record, field + 4 * axis)) : i32(1),
    );
  const environment: Environment = {
    [Intrinsic.globalId]: ORIGIN,
    [Intrinsic.localId]: ORIGIN,
    [Intrinsic.groupId]: ORIGIN,
    [Intrinsic.globalSize]: sizes(LaunchRecord.globalSize),
    [Intrinsic.localSize]: sizes(LaunchRecord.localSize),
    [Intrinsic.groupCount]: sizes(LaunchRecord.groupCount),
    [Intrinsic.localMemory]: [workspace],
    [Intrinsic.constants]: [builder.load(PTR, builder.offset(record, LaunchRecord.constants))],
    [Intrinsic.messages]: [builder.load(PTR, builder.offset(record, LaunchRecord.messages))],
  };
  const end = builder.binary('add', first, count);
  builder.when(builder.compare('ne', count, ZERO), () =>
    body({ builder, arguments: args, record, workspace, environment, first, end }),
  );
  builder.effect({ op: 'ret' });
  return fn;
}

/** A row at a time, so that the innermost loop only counts. */
export function overRange(work: Work): LaunchBody {
  return ({ builder, arguments: args, environment, first, end }) => {
    const sizes = environment[Intrinsic.globalSize];
    const position = builder.variable(first);
    builder.repeat(() => {
      const start = position.get();
      const [x = ZERO, ...outer] = coordinatesOf(builder, start, sizes);
      const length = builder.minimum(builder.binary('sub', end, start), builder.binary('sub', present(sizes[0]), x));
      runRow(builder, work, [args], {
        first: x,
        end: builder.binary('add', x, length),
        itemAt: (index) => ({ ...environment, [Intrinsic.globalId]: [index, ...outer] }),
      });
      position.set(builder.binary('add', start, length));
      return builder.compare('ne', position.get(), end);
    });
  };
}

/** `scratchBytes` is local memory for each item that the kernel's description does not count, which the frames follow. */
export function overGroups(body: GroupBody, scratchBytes: number): LaunchBody {
  return (launch) => {
    const { builder, environment } = launch;
    const items = builder.product(environment[Intrinsic.localSize]);
    const localBytes = builder.load(I32, builder.offset(launch.record, LaunchRecord.frames));
    const frames = builder.offset(
      builder.offset(launch.workspace, localBytes),
      scratchSize(builder, items, scratchBytes),
    );
    builder.count(launch.first, launch.end, (linearId) => {
      const groupId = coordinatesOf(builder, linearId, environment[Intrinsic.groupCount]);
      body(launch, { ...environment, [Intrinsic.groupId]: groupId }, frames);
    });
  };
}

export function withoutBarriers(work: Work): GroupBody {
  return ({ builder, arguments: args }, group) =>
    overRowsOfGroup(builder, group, (row) => runRow(builder, work, [args], row));
}

function coordinatesOf(builder: LoopBuilder, linearId: Value, sizes: readonly Value[]): Value[] {
  let rest = linearId;
  return sizes.map((size) => {
    const coordinate = builder.binary('urem', rest, size);
    rest = builder.binary('udiv', rest, size);
    return coordinate;
  });
}
