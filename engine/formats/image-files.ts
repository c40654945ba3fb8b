import type { DeviceImage } from './image.ts';

const EXTENSIONS = { spirv: 'spv', ptx: 'ptx', wgsl: 'wgsl', wasm: 'wasm', none: 'wasm' } as const;

/** The code of an image: its own or, where that is not generated, the wasm that stands in for it. */
export function codeOf({ format, code, wasm }: DeviceImage): Uint8Array {
  return format === 'none' && wasm ? wasm : code;
}

/** A name and contents for each image that has code. The number in a name is the image's place in the list. */
export function imageFiles(stem: string, images: readonly DeviceImage[]): [name: string, bytes: Uint8Array][] {
  return images
    .map((image, index): [string, Uint8Array] => {
      const name = [stem, index, image.target, image.architecture ?? []].flat().join('-');
      return [`${name.replace(/[^\w.+-]/g, '_')}.${EXTENSIONS[image.format]}`, codeOf(image)];
    })
    .filter(([, bytes]) => bytes.length > 0);
}
