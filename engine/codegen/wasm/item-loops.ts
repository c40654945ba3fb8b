/** Loops over the work-items of a row, and of a work-group. */
import { present } from '../../expect.ts';
import { Intrinsic } from '../../ir/intrinsics.ts';
import type { Value } from '../../ir/ir.ts';
import { I1 } from '../../ir/types.ts';
import { i32 } from '../../ir/values.ts';
import type { LoopBuilder } from './loop-builder.ts';
import { environmentOperands, type Environment } from './work-item.ts';

/** The names of the functions that run a kernel or a region, which all take the same operands. See `Lanes`. */
export interface Work {
  readonly single: string;
  readonly lanes?: { readonly width: number; readonly run: string; readonly test: string };
}

/** The work-items from `first` to before `end` along the first axis. It is never empty. */
export interface Row {
  readonly first: Value;
  readonly end: Value;
  readonly itemAt: (x: Value) => Environment;
}

/** `operands` come before the environment's. */
export function runRow(builder: LoopBuilder, { single, lanes }: Work, operands: readonly Value[], row: Row): void {
  const operandsAt = (x: Value): Value[] => [...operands, ...environmentOperands(row.itemAt(x))];
  const run = (callee: string, x: Value): void => builder.effect({ op: 'call', callee }, operandsAt(x));
  if (!lanes) return builder.count(row.first, row.end, (x) => run(single, x));

  const position = builder.variable(row.first);
  const advance = (callee: string, items: number): void => {
    run(callee, position.get());
    position.set(builder.binary('add', position.get(), i32(items), ['nuw']));
  };
  const remaining = (): Value => builder.binary('sub', row.end, position.get());
  const suitsLanes = (): Value =>
    builder.binary(
      'and',
      builder.compare('uge', remaining(), i32(lanes.width)),
      builder.call(lanes.test, I1, operandsAt(position.get())),
    );
  builder.repeat(() => {
    builder.while(suitsLanes, () => advance(lanes.run, lanes.width));
    const stop = builder.binary('add', position.get(), builder.minimum(remaining(), i32(lanes.width)));
    builder.while(
      () => builder.compare('ne', position.get(), stop),
      () => advance(single, 1),
    );
    return builder.compare('ne', position.get(), row.end);
  });
}

export function overRowsOfGroup(builder: LoopBuilder, group: Environment, body: (row: Row) => void): void {
  const sizes = group[Intrinsic.localSize];
  const starts = sizes.map((size, axis) => builder.binary('mul', present(group[Intrinsic.groupId][axis]), size));
  const itemAt = (localId: readonly Value[]): Environment => ({
    ...group,
    [Intrinsic.localId]: localId,
    [Intrinsic.globalId]: localId.map((index, axis) => builder.binary('add', present(starts[axis]), index, ['nuw'])),
  });
  const first = i32(0);
  builder.count(first, present(sizes[2]), (z) =>
    builder.count(first, present(sizes[1]), (y) =>
      body({ first, end: present(sizes[0]), itemAt: (x) => itemAt([x, y, z]) }),
    ),
  );
}
