/** The libraries that DPC++ links into each target's code. syclpad's own device library stands in for them all. */
import type { Target } from '../command/targets.ts';
import type { Build } from '../inputs.ts';

const MATHS = ['complex', 'complex-fp64', 'cmath', 'cmath-fp64', 'imf', 'imf-fp64', 'imf-bf16'];
const STANDARD = ['crt', ...MATHS, ...['cassert', 'cstring', ...MATHS].map((name) => `fallback-${name}`)];
const INSTRUMENTATION = ['itt-user-wrappers', 'itt-compiler-wrappers', 'itt-stubs'];

export function deviceLibrariesOf(target: Target, { targets, omittedLibraries }: Build): string[] {
  const instrumentation = omittedLibraries.includes('instrumentation') ? [] : INSTRUMENTATION;
  const spirLibraries = (...extra: string[]): string[] =>
    [...STANDARD, ...extra, ...instrumentation].map((name) => `libsycl-${name}.bc`);
  const common = `devicelib-${target.triple}.bc`;
  switch (target.family) {
    case 'spir':
      return spirLibraries();
    case 'intel-cpu':
      return spirLibraries('fallback-bfloat16');
    case 'intel-gpu':
      return spirLibraries(allHaveBfloat16(targets) ? 'native-bfloat16' : 'fallback-bfloat16');
    case 'nvptx': {
      const vendor = omittedLibraries.includes('vendor') ? [] : ['libdevice.10.bc'];
      return [common, `remangled-l64-signed_char.libspirv-${target.triple}.bc`, ...vendor];
    }
    case 'amdgcn':
      return [common];
    case 'native-cpu':
    case 'wgsl':
      return [];
  }
}

/** DPC++ decides once for all Intel GPUs. It overlooks spir64, and the CPU too when `-device` names the GPUs. */
function allHaveBfloat16(targets: readonly Target[]): boolean {
  const overlooked = targets.some(({ intelDevices }) => intelDevices) ? ['spir', 'intel-cpu'] : ['spir'];
  return targets.every(({ family, hasBfloat16 }) => hasBfloat16 === true || overlooked.includes(family));
}
