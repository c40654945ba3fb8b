import type { DeviceImage } from './image.ts';
import { type Format, FORMATS } from './signatures.ts';

/** An image, what is made from one, or the device IR of an object. */
export type ImageLabel = Pick<DeviceImage, 'target' | 'architecture'> & { readonly format: Format };

/** Such as `a-0-spir64.spv`. */
export function imageFileName(stem: string, index: number, { target, architecture, format }: ImageLabel): string {
  return safeFileName([stem, index, target, architecture ?? []].flat().join('-'), format);
}

/** Whatever a file claims for its parts, the name has no folder in it, and is short enough for any disk. */
export function safeFileName(stem: string, format: Format): string {
  return `${stem.replace(/[^\w.+-]+/g, '_').slice(0, 200)}.${FORMATS[format].extension}`;
}
