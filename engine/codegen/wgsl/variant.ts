import type { KernelInfo } from '../../ir/kernel.ts';
import type { ShaderLimits, ShaderVariant } from './abi.ts';

/** What WebGPU promises of every adapter. */
const DEFAULT_LIMITS: ShaderLimits = {
  invocations: 256,
  workgroupSize: [256, 256, 64],
  workgroupBytes: 16384,
  uniformBytes: 65536,
};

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
