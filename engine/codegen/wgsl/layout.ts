/** How a work-group is laid onto what the adapter offers. */
import { volume, type Extent } from '../../ir/kernel.ts';
import { roundUp } from '../../ir/types.ts';
import { LaunchWord, type ShaderLimits, type ShaderVariant } from './abi.ts';

/** What WGSL promises for the private variables of a shader, less our own `localStart`, `privateStart` and `steps`. */
const PRIVATE_BYTES_LIMIT = 8192 - 12;

export interface MemorySizes {
  readonly argumentBytes: number;
  readonly localBytes: number;
  readonly privateBytes: number;
  /** Variables of ours in the workgroup address space, of which each takes 16 bytes. */
  readonly workgroupVariables: number;
}

export interface Layout {
  readonly variant: ShaderVariant;
  readonly workgroupSize: Extent;
  /** How many work-items an invocation runs. */
  readonly fold: number;
  readonly argumentWords: number;
  readonly launchBytes: number;
  readonly launchIsUniform: boolean;
  readonly localWords: number;
  /** For each work-item. */
  readonly privateWords: number;
  /** Memory too large for its own address space is in the scratch buffer, where a group has its local words first. */
  readonly spillsLocal: boolean;
  readonly spillsPrivate: boolean;
  readonly scratchWordsPerGroup: number;
  /** Absent if it counts no steps. */
  readonly stepBudget?: number;
}

export function fitsAdapter(groupSize: Extent, { invocations, workgroupSize }: ShaderLimits): boolean {
  return volume(groupSize) <= invocations && groupSize.every((size, axis) => size <= (workgroupSize[axis] ?? 0));
}

export function planLayout(variant: ShaderVariant, sizes: MemorySizes): Layout {
  const { groupSize, limits } = variant;
  const items = volume(groupSize);
  const fits = fitsAdapter(groupSize, limits);
  const fold = fits ? 1 : Math.ceil(items / Math.min(limits.invocations, limits.workgroupSize[0]));
  const argumentWords = roundUp(Math.max(sizes.argumentBytes, 1), 16) / 4;
  const launchBytes = 4 * (LaunchWord.arguments + argumentWords);
  const localWords = roundUp(Math.max(sizes.localBytes, 1), 16) / 4;
  const privateWords = Math.max(sizes.privateBytes / 4, 1);
  const spillsLocal = 4 * localWords + 16 * sizes.workgroupVariables > limits.workgroupBytes;
  const spillsPrivate = 4 * privateWords * fold > PRIVATE_BYTES_LIMIT;
  return {
    variant,
    workgroupSize: fits ? groupSize : [Math.ceil(items / fold), 1, 1],
    fold,
    argumentWords,
    launchBytes,
    launchIsUniform: launchBytes <= limits.uniformBytes,
    localWords,
    privateWords,
    spillsLocal,
    spillsPrivate,
    scratchWordsPerGroup: (spillsLocal ? localWords : 0) + (spillsPrivate ? privateWords * items : 0),
  };
}
