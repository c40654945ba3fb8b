import { volume, type Extent, type KernelInfo } from '../../ir/kernel.ts';
import type { ShaderLimits, ShaderVariant } from './abi.ts';

/** What WebGPU promises of every adapter. */
export const DEFAULT_LIMITS: ShaderLimits = {
  invocations: 256,
  workgroupSize: [256, 256, 64],
  workgroupBytes: 16384,
  uniformBytes: 65536,
};

const RANGE_GROUP_ITEMS = 256;
/** Long enough to coalesce, and short enough to leave a group several rows, which share cached data. */
const RANGE_GROUP_ROW = 32;

/** The group for a kernel over a plain range. Each shape costs a shader, so all 1-D ranges but one item share theirs. */
export function rangeGroupSize(globalSize: Extent, limits: ShaderLimits): Extent {
  const [width, height, depth] = globalSize;
  const items = Math.min(RANGE_GROUP_ITEMS, limits.invocations, limits.workgroupSize[0]);
  if (volume(globalSize) === 1) return [1, 1, 1];
  if (height === 1 && depth === 1) return [items, 1, 1];
  const cover = (size: number, most: number): number => Math.min(2 ** Math.ceil(Math.log2(size)), most);
  const row = cover(width, RANGE_GROUP_ROW);
  const y = cover(height, items / row);
  const z = cover(depth, Math.min(items / row / y, limits.workgroupSize[2]));
  return [cover(width, items / y / z), y, z];
}

/** A likely launch, for showing a kernel's code before it has run. */
export function typicalVariant(kernel: KernelInfo): ShaderVariant {
  const usual = ({ 1: [256, 1, 1], 2: [16, 16, 1], 3: [8, 8, 4] } as const)[kernel.dimensions];
  const groupSize = kernel.requiredWorkGroupSize ?? usual;
  return {
    groupSize,
    localAccessorBytes: kernel.hasWorkGroups ? 4096 : 0,
    fixedArguments: new Map(),
    banks: 1,
    bankShift: 0,
    limits: DEFAULT_LIMITS,
  };
}
