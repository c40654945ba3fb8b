/** The libraries that DPC++ links into each target's code. syclpad's own device library stands in for them all. */
import type { LibraryGroup } from '../command/command.ts';
import { isSpir, type Target } from '../command/targets.ts';
import type { Build } from '../inputs.ts';

const OLD_MATHS = ['complex', 'complex-fp64', 'cmath', 'cmath-fp64'];
const INSTRUMENTATION = ['itt-user-wrappers', 'itt-compiler-wrappers', 'itt-stubs'];

function withFallbacks(maths: readonly string[]): string[] {
  return ['crt', ...maths, ...['cassert', 'cstring', ...maths].map((name) => `fallback-${name}`)];
}

export function deviceLibrariesOf(target: Target, build: Build): string[] {
  const files = (names: readonly string[], extension: string): string[] =>
    names
      .filter((name) => !build.omittedLibraries.includes(groupOf(name)))
      .map((name) => `libsycl-${name}.${extension}`);
  if (build.shape !== '2025.3') return files(bundledLibrariesOf(target, build), 'o');

  const standard = withFallbacks([...OLD_MATHS, 'imf', 'imf-fp64', 'imf-bf16']);
  const spirLibraries = (...extra: string[]): string[] => files([...standard, ...extra, ...INSTRUMENTATION], 'bc');
  const common = build.omittedLibraries.includes('common')
    ? files(INSTRUMENTATION, 'bc')
    : [`devicelib-${target.triple}.bc`];
  switch (target.family) {
    case 'spir':
      return spirLibraries();
    case 'intel-cpu':
      return spirLibraries('fallback-bfloat16');
    case 'intel-gpu':
      return spirLibraries(allHaveBfloat16(build.targets) ? 'native-bfloat16' : 'fallback-bfloat16');
    case 'nvptx': {
      const vendor = build.omittedLibraries.includes('vendor') ? [] : ['libdevice.10.bc'];
      return [...common, `remangled-l64-signed_char.libspirv-${target.triple}.bc`, ...vendor];
    }
    case 'amdgcn':
      return common;
    case 'native-cpu':
    case 'wgsl':
      return [];
  }
}

/** Older releases shipped the libraries as bundles, and at first for SPIR alone. */
function bundledLibrariesOf(target: Target, { shape }: Build): string[] {
  if (isSpir(target)) return withFallbacks(OLD_MATHS);
  return target.family === 'nvptx' && shape === '2022.09' ? withFallbacks([...OLD_MATHS, 'imf', 'imf-fp64']) : [];
}

function groupOf(name: string): LibraryGroup {
  if (name.startsWith('itt-')) return 'instrumentation';
  if (name.endsWith('bfloat16')) return 'libm-bfloat16';
  if (name.endsWith('bf16')) return 'libimf-bf16';
  const precision = name.endsWith('fp64') ? 'fp64' : 'fp32';
  if (name.includes('imf')) return `libimf-${precision}`;
  return /complex|cmath/.test(name) ? `libm-${precision}` : 'libc';
}

/** DPC++ decides once for all Intel GPUs. It overlooks spir64, and the CPU too when `-device` names the GPUs. */
function allHaveBfloat16(targets: readonly Target[]): boolean {
  const overlooked = targets.some(({ intelDevices }) => intelDevices) ? ['spir', 'intel-cpu'] : ['spir'];
  return targets.every(({ family, hasBfloat16 }) => hasBfloat16 === true || overlooked.includes(family));
}
