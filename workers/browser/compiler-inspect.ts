/** What the page shows of an executable. */
import { previewWgsl } from '../../engine/codegen/wgsl/index.ts';
import { encodeText } from '../../engine/formats/bytes.ts';
import { readExecutable } from '../../engine/formats/executable.ts';
import type { DeviceImage } from '../../engine/formats/image.ts';
import type { Module } from '../../engine/ir/ir.ts';
import type { KernelInfo } from '../../engine/ir/kernel.ts';
import { parseModule } from '../../engine/ir/parse.ts';
import { printModule } from '../../engine/ir/print.ts';
import { extractFunctions } from '../../engine/ir/rewrite.ts';
import { kernelLabel } from './compiler-kernel-label.ts';
import type { BuiltProgram, CodeLanguage, ImageSummary } from './compiler-protocol.ts';

const GENERATORS: Record<CodeLanguage, (module: Module, kernel: KernelInfo) => string> = {
  wgsl: previewWgsl,
  llvm: (module, kernel) => printModule(extractFunctions(module, [kernel.symbol]), { locations: false }),
};

export function describeExecutable(bytes: Uint8Array): Pick<BuiltProgram, 'images' | 'kernels'> {
  const images = readExecutable(bytes).images.map(describeImage);
  const kernels = new Map(images.flatMap((image) => image.kernels).map((kernel) => [kernel.key, kernel]));
  return { images, kernels: [...kernels.values()] };
}

export function kernelCode(executable: Uint8Array, kernelKey: string, language: CodeLanguage): string {
  for (const { kernelIr, kernels } of readExecutable(executable).images) {
    const kernel = kernels.find(({ key }) => key === kernelKey);
    if (kernel && kernelIr !== undefined) return GENERATORS[language](parseModule(kernelIr), kernel);
  }
  throw new Error('No image of this program holds the kernel as IR. Add spir64 to -fsycl-targets.');
}

function describeImage({ target, architecture, format, code, wasm, kernelIr, ...image }: DeviceImage): ImageSummary {
  return {
    target,
    architecture,
    format,
    bytes: {
      code: code.length,
      wasm: wasm?.length ?? 0,
      kernelIr: encodeText(kernelIr ?? '').length,
      constants: image.constants.bytes.length,
    },
    kernels: image.kernels.map((kernel) => ({ ...kernel, label: kernelLabel(kernel) })),
  };
}
