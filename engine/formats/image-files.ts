import type { DeviceImage } from './image.ts';

const EXTENSIONS = { spirv: 'spv', ptx: 'ptx', wgsl: 'wgsl', wasm: 'wasm', none: 'wasm', 'llvm-ir': 'll' } as const;

/** An image, or the device IR of an object. */
export type ImageLabel = Pick<DeviceImage, 'target' | 'architecture'> & { readonly format: keyof typeof EXTENSIONS };

/** The code of an image: its own or, where that is not generated, the wasm that stands in for it. */
export function codeOf({ format, code, wasm }: DeviceImage): Uint8Array {
  return format === 'none' && wasm ? wasm : code;
}

/** Such as `a-0-spir64.wasm`. Whatever a file claims for its targets, the name has no folder in it. */
export function imageFileName(stem: string, index: number, { target, architecture, format }: ImageLabel): string {
  const name = [stem, index, target, architecture ?? []].flat().join('-');
  return `${name.replace(/[^\w.+-]/g, '_')}.${EXTENSIONS[format]}`;
}
