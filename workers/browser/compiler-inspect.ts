/** What the page shows of an executable. */
import { readExecutable } from '../../engine/formats/executable.ts';
import type { CodeLanguage, KernelCode } from '../../engine/inspect/kernel-code.ts';
import { kernelLabel } from '../../engine/inspect/kernel-label.ts';
import type { BuiltProgram } from './compiler-protocol.ts';

export function describeExecutable(bytes: Uint8Array): Pick<BuiltProgram, 'kernels'> {
  const { images } = readExecutable(bytes);
  const kernels = new Map(images.flatMap((image) => image.kernels).map((kernel) => [kernel.key, kernel]));
  return { kernels: Array.from(kernels.values(), (kernel) => ({ ...kernel, label: kernelLabel(kernel) })) };
}

export async function kernelCode(
  executable: Uint8Array,
  kernelKey: string,
  language: CodeLanguage,
): Promise<KernelCode> {
  const inspector = await import('../../engine/inspect/kernel-code.ts');
  return inspector.kernelCode(readExecutable(executable).images, kernelKey, language);
}
