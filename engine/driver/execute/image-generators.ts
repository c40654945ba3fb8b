/** What each family of targets gets as its images. */
import { textOf } from '../../codegen/listing.ts';
import { generatePtx } from '../../codegen/ptx/index.ts';
import { generateSpirv } from '../../codegen/spirv/index.ts';
import { previewWgsl } from '../../codegen/wgsl/index.ts';
import { present } from '../../expect.ts';
import { encodeText } from '../../formats/bytes.ts';
import type { DeviceImage } from '../../formats/image.ts';
import { parseModule } from '../../ir/parse.ts';
import type { Family, Target } from '../command/targets.ts';
import type { DeviceModule } from './device-module.ts';

/** An image without what its target and module give it. It holds all the module's kernels unless it names some. */
export type ImageContents = Pick<DeviceImage, 'format' | 'code' | 'wasm' | 'kernelIr'> &
  Partial<Pick<DeviceImage, 'kernels'>>;

export interface ImageGenerator {
  /** For the graph's node. */
  readonly description: string;
  /** Set when only a simulated device can run the images. */
  readonly warning?: string;
  generate(module: DeviceModule, target: Target): Promise<ImageContents[]>;
}

const SPIR: ImageGenerator = {
  description:
    'Writes each module as SPIR-V for OpenCL drivers, and keeps its wasm for the host device and its IR for WebGPU and OpenCL C.',
  async generate(module) {
    const [code, wasm, kernelIr] = await Promise.all([
      module.derive('spirv', () => generateSpirv(module.program.module, module.kernels)),
      module.wasm(),
      module.kernelIr(),
    ]);
    return [{ format: 'spirv', code, wasm, kernelIr }];
  },
};

const NATIVE_CPU: ImageGenerator = {
  description: "Compiles the kernels for the host's own processor, which here means WebAssembly with SIMD.",
  generate: async (module) => [{ format: 'wasm', code: await module.wasm() }],
};

const WGSL: ImageGenerator = {
  description:
    'Writes each kernel as a WGSL shader for a typical launch, and keeps its IR, from which the WebGPU device writes the shader for the real one.',
  async generate(module) {
    const kernelIr = await module.kernelIr();
    return Promise.all(
      module.kernels.map(async (kernel) => {
        const code = await module.derive(`wgsl ${kernel.key}`, () =>
          encodeText(previewWgsl(parseModule(kernelIr), kernel)),
        );
        return { format: 'wgsl', code, kernelIr, kernels: [kernel] };
      }),
    );
  },
};

const PTX: ImageGenerator = {
  description:
    'Writes each module as PTX for this architecture, and keeps its IR and wasm for the views and for simulated devices.',
  async generate(module, target) {
    const architecture = present(target.architecture, "NVPTX's architecture");
    const write = (): Uint8Array =>
      encodeText(textOf(generatePtx(module.program.module, module.kernels, architecture)));
    const [code, wasm, kernelIr] = await Promise.all([
      module.derive(`ptx ${architecture}`, write),
      module.wasm(),
      module.kernelIr(),
    ]);
    return [{ format: 'ptx', code, wasm, kernelIr }];
  },
};

const AMDGCN: ImageGenerator = {
  description:
    'Compiles each module to AMD GPU code. syclpad generates none, and keeps the wasm that a simulated device runs.',
  warning: 'syclpad has no back end for AMD GPU code',
  generate: async (module) => [{ format: 'none', code: new Uint8Array(), wasm: await module.wasm() }],
};

export const IMAGE_GENERATORS: Record<Family, ImageGenerator> = {
  spir: SPIR,
  'intel-cpu': SPIR,
  'intel-gpu': SPIR,
  nvptx: PTX,
  amdgcn: AMDGCN,
  'native-cpu': NATIVE_CPU,
  wgsl: WGSL,
};
