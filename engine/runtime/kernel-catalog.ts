/** The program's kernels, and which image of each a device takes. */
import type { DeviceImage } from '../formats/image.ts';
import type { KernelInfo } from '../ir/kernel.ts';
import type { DeviceDescription } from './device.ts';
import { displayName } from './listing.ts';
import { SyclError } from './sycl-error.ts';

/** A kernel as one image holds it. */
export interface KernelCode {
  readonly imageIndex: number;
  readonly image: DeviceImage;
  readonly kernel: KernelInfo;
}

const GENERIC_TARGET = 'spir64';

/** How `-fsycl-targets` spells the targets whose image string differs. */
const TRIPLES: Readonly<Record<string, string>> = { nvptx64: 'nvptx64-nvidia-cuda', amdgcn: 'amdgcn-amd-amdhsa' };

export class KernelCatalog {
  /** One for each key. A `sycl::kernel_id` is an index into it. */
  readonly kernels: KernelInfo[] = [];
  private readonly codeByKey = new Map<string, KernelCode[]>();

  constructor(private readonly images: readonly DeviceImage[]) {
    images.forEach((image, imageIndex) => {
      for (const kernel of image.kernels) {
        const known = this.codeByKey.get(kernel.key) ?? [];
        if (known.length === 0) this.kernels.push(kernel);
        this.codeByKey.set(kernel.key, [...known, { imageIndex, image, kernel }]);
      }
    });
  }

  hasImageFor(device: DeviceDescription): boolean {
    const { own, generic } = acceptedTargets(device);
    return this.images.some(({ target }) => target === own || (generic && target === GENERIC_TARGET));
  }

  /** As in DPC++: the first image of the device's own target, or else the last generic one. */
  find(key: string, device: DeviceDescription): KernelCode | undefined {
    const offered = this.codeByKey.get(key) ?? [];
    const { own, generic } = acceptedTargets(device);
    return (
      offered.find(({ image }) => image.target === own) ??
      (generic ? offered.findLast(({ image }) => image.target === GENERIC_TARGET) : undefined)
    );
  }

  choose(key: string, device: DeviceDescription): KernelCode {
    const code = this.find(key, device);
    if (code) return code;

    const offered = this.codeByKey.get(key);
    if (!offered?.[0]) {
      throw new SyclError('runtime', `the program holds no device code for kernel ${key}; link it with -fsycl`);
    }
    const present = [...new Set(offered.map(({ image }) => image.target))];
    const { own, generic } = acceptedTargets(device);
    const targets = [...present, generic ? GENERIC_TARGET : own].map((target) => TRIPLES[target] ?? target);
    throw new SyclError(
      'runtime',
      `no image of kernel ${offered[0].kernel.name} suits ${displayName(device)} (${device.backend}): the program ` +
        `holds ${present.join(', ')}. Build it with -fsycl-targets=${targets.join(',')}`,
    );
  }
}

function acceptedTargets({ backend, type }: DeviceDescription): { own: string; generic: boolean } {
  switch (backend) {
    case 'native_cpu':
      return { own: 'native_cpu', generic: true };
    case 'webgpu':
      return { own: 'wgsl', generic: true };
    case 'opencl':
      return { own: { cpu: 'spir64_x86_64', gpu: 'spir64_gen', accelerator: 'spir64_fpga' }[type], generic: true };
    case 'level_zero':
      return { own: 'spir64_gen', generic: true };
    case 'cuda':
      return { own: 'nvptx64', generic: false };
    case 'hip':
      return { own: 'amdgcn', generic: false };
  }
}
