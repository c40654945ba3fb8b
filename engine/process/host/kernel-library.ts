import type { DeviceImage } from '../../formats/image.ts';
import type { KernelInfo } from '../../ir/kernel.ts';
import { compileForMemory } from '../memory-import.ts';
import type { KernelModule } from './kernel-thread.ts';

export interface HostKernel {
  /** Its place among the kernels of all modules, which is the same on every thread. */
  readonly index: number;
  readonly info: KernelInfo;
  /** The bytes of its module, for the line table. */
  readonly code: Uint8Array;
}

/** Every kernel of an executable that the host device could be asked to run. */
export interface KernelLibrary {
  readonly modules: readonly KernelModule[];
  /** By image, and then by symbol. An image with no wasm is left out. */
  readonly kernels: ReadonlyMap<DeviceImage, ReadonlyMap<string, HostKernel>>;
}

export async function compileKernelLibrary(images: readonly DeviceImage[], shared: boolean): Promise<KernelLibrary> {
  const modules: KernelModule[] = [];
  const kernels = new Map<DeviceImage, Map<string, HostKernel>>();
  let index = 0;
  for (const image of images) {
    const code = image.format === 'wasm' ? image.code : image.wasm;
    if (!code) continue;
    kernels.set(image, new Map(image.kernels.map((info) => [info.symbol, { index: index++, info, code }])));
    if (image.kernels.length === 0) continue;
    modules.push({ module: await compileForMemory(code, shared), symbols: image.kernels.map(({ symbol }) => symbol) });
  }
  return { modules, kernels };
}
