/** What the page shows of an executable. */
import { encodeText } from '../../engine/formats/bytes.ts';
import { readExecutable } from '../../engine/formats/executable.ts';
import type { DeviceImage } from '../../engine/formats/image.ts';
import type { CodeLanguage, KernelCode } from '../../engine/inspect/kernel-code.ts';
import { kernelLabel } from '../../engine/inspect/kernel-label.ts';
import type { BuiltProgram, ImageSummary } from './compiler-protocol.ts';

export function describeExecutable(bytes: Uint8Array): Pick<BuiltProgram, 'images' | 'kernels'> {
  const images = readExecutable(bytes).images.map(describeImage);
  const kernels = new Map(images.flatMap((image) => image.kernels).map((kernel) => [kernel.key, kernel]));
  return { images, kernels: [...kernels.values()] };
}

export async function kernelCode(
  executable: Uint8Array,
  kernelKey: string,
  language: CodeLanguage,
): Promise<KernelCode> {
  const inspector = await import('../../engine/inspect/kernel-code.ts');
  return inspector.kernelCode(readExecutable(executable).images, kernelKey, language);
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
