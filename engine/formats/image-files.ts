import type { DeviceImage } from './image.ts';

const EXTENSIONS = {
  spirv: 'spv',
  ptx: 'ptx',
  wgsl: 'wgsl',
  wasm: 'wasm',
  none: 'bin',
  'opencl-c': 'cl',
  'llvm-ir': 'll',
} as const;

/** An image, what is made from one, or the device IR of an object. */
export type ImageLabel = Pick<DeviceImage, 'target' | 'architecture'> & { readonly format: keyof typeof EXTENSIONS };

/** Such as `a-0-spir64.spv`. Whatever a file claims for its targets, the name has no folder in it. */
export function imageFileName(stem: string, index: number, { target, architecture, format }: ImageLabel): string {
  const name = [stem, index, target, architecture ?? []].flat().join('-');
  return `${name.replace(/[^\w.+-]/g, '_')}.${EXTENSIONS[format]}`;
}
