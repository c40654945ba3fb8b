/** The libraries that DPC++ links into each target's code. syclpad's own device library stands in for them all. */
import type { Target } from '../command/targets.ts';
import type { Build } from '../inputs.ts';

const MATHS = ['complex', 'complex-fp64', 'cmath', 'cmath-fp64', 'imf', 'imf-fp64', 'imf-bf16'];
const STANDARD = ['crt', ...MATHS, ...['cassert', 'cstring', ...MATHS].map((name) => `fallback-${name}`)];
const INSTRUMENTATION = ['itt-user-wrappers', 'itt-compiler-wrappers', 'itt-stubs'];
const HAS_BFLOAT16 = /^(pvc|ats.*|acm.*|dg2.*|bmg.*|lnl.*)$/;

export function deviceLibrariesOf(target: Target, build: Build): string[] {
  const unless = (group: Build['omittedLibraries'][number], ...names: string[]): string[] =>
    build.omittedLibraries.includes(group) ? [] : names;
  const spirLibraries = (...extra: string[]): string[] =>
    [...unless('standard', ...STANDARD, ...extra), ...unless('instrumentation', ...INSTRUMENTATION)].map(
      (name) => `libsycl-${name}.bc`,
    );
  const common = unless('standard', `devicelib-${target.triple}.bc`);
  switch (target.family) {
    case 'spir':
      return spirLibraries();
    case 'intel-cpu':
    case 'intel-gpu':
      return spirLibraries(hasNativeBfloat16(build.targets) ? 'native-bfloat16' : 'fallback-bfloat16');
    case 'nvptx':
      return [
        ...common,
        `remangled-l64-signed_char.libspirv-${target.triple}.bc`,
        ...unless('vendor', 'libdevice.10.bc'),
      ];
    case 'amdgcn':
      return common;
    case 'native-cpu':
    case 'wgsl':
      return [];
  }
}

/** DPC++ decides once for all ahead-of-time targets, and by how each device is spelt. */
function hasNativeBfloat16(targets: readonly Target[]): boolean {
  return targets
    .filter(({ family }) => family === 'intel-cpu' || family === 'intel-gpu')
    .every(({ intelDevices = [] }) => intelDevices.length > 0 && intelDevices.every((name) => HAS_BFLOAT16.test(name)));
}
