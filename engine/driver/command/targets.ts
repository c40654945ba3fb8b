/** What device code is built for. */

/** Targets of one family have graphs of one shape and images of one kind. */
export type Family = 'spir' | 'intel-cpu' | 'intel-gpu' | 'nvptx' | 'amdgcn' | 'native-cpu' | 'wgsl';

export interface Target {
  readonly family: Family;
  readonly triple: string;
  readonly architecture?: string;
  /** For an NVIDIA or AMD target that is no alias: where its architecture stands among those that options name. */
  readonly namedAt?: number | 'default';
  /** From `-device`, for an Intel GPU target that is not an alias. */
  readonly intelDevices?: readonly string[];
  /** DPC++ judges this by how an Intel GPU's name is spelt, so two names of one GPU may differ. */
  readonly hasBfloat16?: boolean;
}

export const SPIR64: Target = { family: 'spir', triple: 'spir64-unknown-unknown' };
export const INTEL_GPU: Target = { family: 'intel-gpu', triple: 'spir64_gen-unknown-unknown' };
export const NVPTX: Target = { family: 'nvptx', triple: 'nvptx64-nvidia-cuda' };
export const AMDGCN: Target = { family: 'amdgcn', triple: 'amdgcn-amd-amdhsa' };

export const TRIPLES: readonly Target[] = [
  SPIR64,
  { family: 'spir', triple: 'spir-unknown-unknown' },
  { family: 'spir', triple: 'spirv64-unknown-unknown' },
  { family: 'intel-cpu', triple: 'spir64_x86_64-unknown-unknown' },
  INTEL_GPU,
  NVPTX,
  AMDGCN,
  { family: 'native-cpu', triple: 'native_cpu' },
  { family: 'wgsl', triple: 'wgsl' },
];

/** DPC++ compiles for these with LLVM's own back ends, and never by way of SPIR-V. */
export function isVendorGpu({ family }: Target): boolean {
  return family === 'nvptx' || family === 'amdgcn';
}

export function isIntelAheadOfTime({ family }: Target): boolean {
  return family === 'intel-cpu' || family === 'intel-gpu';
}

/** Its code passes through SPIR-V. */
export function isSpir(target: Target): boolean {
  return target.family === 'spir' || isIntelAheadOfTime(target);
}

/** As graphs show it: `nvptx64-nvidia-cuda:sm_80`. */
export function laneOf({ triple, architecture }: Pick<Target, 'triple' | 'architecture'>): string {
  return architecture ? `${triple}:${architecture}` : triple;
}

/** As bundles name it: `nvptx64-nvidia-cuda-sm_80`. */
export function bundleIdOf(target: Target): string {
  return laneOf(target).replace(':', '-');
}

/** As images name it: `nvptx64`. */
export function shortNameOf({ triple }: Pick<Target, 'triple'>): string {
  return triple.replace(/-.*/, '');
}

/** The macros by which device code can tell this target from the others, as `NAME` or `NAME=VALUE`. */
export function macrosOf(target: Target): string[] {
  const { family, architecture } = target;
  const vendorMacro = (vendor: string): string[] =>
    architecture ? [`__SYCL_TARGET_${vendor}_GPU_${architecture.toUpperCase()}__`] : [];
  const spir = ['__SPIR__', shortNameOf(target) === 'spir' ? '__SPIR32__' : '__SPIR64__'];
  switch (family) {
    case 'spir':
      return shortNameOf(target) === 'spirv64' ? ['__SPIRV__', '__SPIRV64__'] : spir;
    case 'intel-cpu':
      return [...spir, '__SYCL_TARGET_INTEL_X86_64__'];
    case 'intel-gpu':
      return [...spir, ...vendorMacro('INTEL')];
    case 'nvptx':
      return ['__NVPTX__', `__SYCL_CUDA_ARCH__=${architecture?.replace(/\D/g, '') ?? ''}0`, ...vendorMacro('NVIDIA')];
    case 'amdgcn':
      return ['__AMDGCN__', '__AMDGPU__', `__${architecture ?? ''}__`, ...vendorMacro('AMD')];
    case 'native-cpu':
      return ['__SYCL_NATIVE_CPU__'];
    case 'wgsl':
      return ['__WGSL__'];
  }
}
