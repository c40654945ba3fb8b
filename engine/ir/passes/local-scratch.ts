import type { Builder } from '../builder.ts';
import { Intrinsic } from '../intrinsics.ts';
import type { IrFunction, Value } from '../ir.ts';
import { isCallTo, rewriteInstructions } from '../rewrite.ts';
import { I32, PTR } from '../types.ts';
import { i32 } from '../values.ts';

export function queryAxis(builder: Builder, intrinsic: string, axis: number): Value {
  return builder.call(intrinsic, I32, [i32(axis)]);
}

export function groupSizeOf(builder: Builder): Value {
  return [0, 1, 2]
    .map((axis) => queryAxis(builder, Intrinsic.localSize, axis))
    .reduce((product, size) => builder.binary('mul', product, size));
}

export function localLinearIdOf(builder: Builder): Value {
  return [1, 0].reduce(
    (outer, axis) =>
      builder.binary(
        'add',
        builder.binary('mul', outer, queryAxis(builder, Intrinsic.localSize, axis)),
        queryAxis(builder, Intrinsic.localId, axis),
      ),
    queryAxis(builder, Intrinsic.localId, 2),
  );
}

export function scratchSize(builder: Builder, groupSize: Value, bytesPerItem: number): Value {
  const items = builder.binary('and', builder.binary('add', groupSize, i32(31)), i32(-32));
  return builder.binary('mul', items, i32(bytesPerItem));
}

/**
 * Frees the start of local memory, as `localMemoryBytes` counts it, by moving all that the kernel has there now.
 * `bytesPerItem` is a multiple of 4.
 */
export function reserveLocalScratch(kernel: IrFunction, bytesPerItem: number): void {
  rewriteInstructions(kernel, (instruction, builder) => {
    if (!isCallTo(instruction, Intrinsic.localMemory)) return undefined;
    return builder.offset(
      builder.call(Intrinsic.localMemory, PTR),
      scratchSize(builder, groupSizeOf(builder), bytesPerItem),
    );
  });
}
