/** The check that the runtime of late 2021 made as it registered images, before `main`. */
import type { DeviceImage } from '../../formats/image.ts';
import { imageLabel } from './image-fit.ts';

export const KERNEL_SETS_ASSERTION = 'Kernel sets are not disjoint';

/** An image whose first kernel is known must hold kernels of that one's set alone. Says how that fails, if it does. */
export function findOverlap(
  images: readonly Pick<DeviceImage, 'target' | 'architecture' | 'entries'>[],
): string | undefined {
  const founders = new Map<string, (typeof images)[number]>();
  for (const image of images) {
    const [first] = image.entries;
    const founder = first === undefined ? undefined : founders.get(first);
    if (!founder) {
      for (const entry of image.entries) if (!founders.has(entry)) founders.set(entry, image);
      continue;
    }
    const stranger = image.entries.find((entry) => founders.get(entry) !== founder);
    if (stranger === undefined) continue;
    return `the ${imageLabel(image)} image shares ${first ?? ''} with the earlier ${imageLabel(founder)} image, which lacks its ${stranger}`;
  }
  return undefined;
}
