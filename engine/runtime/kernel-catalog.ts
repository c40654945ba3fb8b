/** The program's kernels, and the images that hold each. */
import type { DeviceImage } from '../formats/image.ts';
import { getOrAdd } from '../get-or-add.ts';
import type { KernelInfo } from '../ir/kernel.ts';
import type { DeviceIdentity } from './device.ts';
import { fitOf } from './selection/image-fit.ts';

/** A kernel as one image holds it. */
export interface KernelCode {
  readonly imageIndex: number;
  readonly image: DeviceImage;
  readonly kernel: KernelInfo;
}

export class KernelCatalog {
  /** One for each key. A `sycl::kernel_id` is an index into it. */
  readonly kernels: KernelInfo[] = [];
  private readonly codeByKey = new Map<string, KernelCode[]>();

  constructor(private readonly images: readonly DeviceImage[]) {
    images.forEach((image, imageIndex) => {
      for (const kernel of image.kernels) {
        if (!this.codeByKey.has(kernel.key)) this.kernels.push(kernel);
        getOrAdd(this.codeByKey, kernel.key, () => []).push({ imageIndex, image, kernel });
      }
    });
  }

  /** DPC++'s selector does not see SM versions, so PTX that is too new counts, and fails when it is used. */
  hasImageFor(device: DeviceIdentity): boolean {
    return this.images.some((image) => {
      const fit = fitOf(image, device);
      return fit.rank !== undefined || fit.misfit === 'too-new';
    });
  }

  /** In the executable's order. */
  codeOf(key: string): readonly KernelCode[] {
    return this.codeByKey.get(key) ?? [];
  }
}
