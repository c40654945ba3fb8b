import type { ConstantData, KernelInfo } from '../ir/kernel.ts';
import type { ToolchainChoice } from '../releases.ts';

/** Device code for one target, as an executable holds it. Plain data, so that it can go to a worker. */
export interface DeviceImage {
  /** DPC++'s target string: `spir64`, `spir64_x86_64`, `nvptx64`, `native_cpu`..., or our own `wgsl`. */
  readonly target: string;
  /** Such as `sm_80`. */
  readonly architecture?: string;
  /** What `code` is. `none`: syclpad has no back end for the target, and the image only lists its kernels. */
  readonly format: 'spirv' | 'ptx' | 'wgsl' | 'wasm' | 'none';
  readonly code: Uint8Array;
  /** The names in its entry table, in order: its kernels', and any that a release of DPC++ adds. */
  readonly entries: readonly string[];
  readonly kernels: readonly KernelInfo[];
  readonly constants: ConstantData;
  /** Ready code for the host device (`codegen/wasm/abi.ts`), beside a `spir64` image. */
  readonly wasm?: Uint8Array;
  /** Printed kernel IR, from which a device generates code at run time: `parseModule` reads it. */
  readonly kernelIr?: string;
}

export interface Executable {
  /** The host program: a wasm module. */
  readonly program: Uint8Array;
  readonly images: readonly DeviceImage[];
  /** What it was linked with, and so the runtime that it gets unless the user names another. */
  readonly toolchain: ToolchainChoice;
}
