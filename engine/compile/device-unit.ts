/** One source's device code, as objects store it: an LLVM module whose first comments describe its kernels. */
import * as v from 'valibot';
import { errorAt } from '../diagnostic.ts';
import { newerFormat } from '../formats/newer.ts';
import { printOutline, readOutline, type Outline } from '../ir/text/outline.ts';

const VERSION = 1;
const FORMAT = `; syclpad device code ${VERSION}`;
export const KERNEL_COMMENT = '; kernel ';

export const kernelEntrySchema = v.object({
  /** The entry function. */
  symbol: v.string(),
  key: v.string(),
  name: v.string(),
  location: v.optional(v.object({ file: v.string(), line: v.number(), column: v.number() })),
  argumentBytes: v.number(),
  dimensions: v.picklist([1, 2, 3]),
  hasWorkGroups: v.boolean(),
  subGroupSize: v.number(),
  requiresSubGroupSize: v.optional(v.boolean()),
  requiredWorkGroupSize: v.optional(v.tuple([v.number(), v.number(), v.number()])),
  aspects: v.array(v.string()),
});

export type KernelEntry = v.InferOutput<typeof kernelEntrySchema>;

export interface DeviceUnit {
  readonly kernels: readonly KernelEntry[];
  readonly outline: Outline;
}

export function printDeviceUnit({ kernels, outline }: DeviceUnit): string {
  return [FORMAT, ...kernels.map((kernel) => KERNEL_COMMENT + JSON.stringify(kernel)), printOutline(outline)].join(
    '\n',
  );
}

export function readDeviceUnit(text: string): DeviceUnit {
  const [format, ...comments] = /^(;.*\n)*/.exec(text)?.[0].trimEnd().split('\n') ?? [];
  const version = Number(/^; syclpad device code (\d+)$/.exec(format ?? '')?.[1]);
  if (version > VERSION) {
    throw newerFormat('an object', `its device code is of version ${version}, and this one reads version ${VERSION}`);
  }
  if (version !== VERSION) throw errorAt('link', "an object's device code was not made by syclpad");
  const kernels = comments.map((line) => {
    const kernel = v.safeParse(v.pipe(v.string(), v.parseJson(), kernelEntrySchema), line.slice(KERNEL_COMMENT.length));
    if (kernel.success) return kernel.output;
    throw errorAt('damaged-file', "an object's list of kernels is damaged: syclpad inspect gives the offset");
  });
  return { kernels, outline: readOutline(text) };
}
