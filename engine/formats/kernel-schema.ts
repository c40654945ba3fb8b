import * as v from 'valibot';
import type { KernelInfo } from '../ir/kernel.ts';

const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));

// Loose objects, so that an optional field added to KernelInfo is not lost on the way to the runtime.
export const KernelSchema: v.GenericSchema<unknown, KernelInfo> = v.looseObject({
  key: v.string(),
  name: v.string(),
  symbol: v.string(),
  location: v.optional(v.object({ file: v.string(), line: count, column: count })),
  argumentBytes: count,
  dimensions: v.picklist([1, 2, 3]),
  hasWorkGroups: v.boolean(),
  subGroupSize: count,
  requiresSubGroupSize: v.optional(v.boolean()),
  requiredWorkGroupSize: v.optional(v.tuple([count, count, count])),
  localBytesPerItem: count,
  localVariableBytes: v.optional(count),
  privateBytes: count,
  instructionBound: v.optional(count),
  usesSubGroups: v.boolean(),
  mayDiverge: v.optional(v.boolean()),
  writesMessages: v.boolean(),
  aspects: v.array(v.string()),
  memoryUse: v.looseObject({
    pointers: v.array(v.looseObject({ offset: count, reads: v.boolean(), writes: v.boolean() })),
    followsPointers: v.boolean(),
  }),
});
