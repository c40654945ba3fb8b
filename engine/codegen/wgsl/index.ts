/** Kernel IR to WGSL: `prepareKernel` once for a kernel, and `generateShader` for each variant that launches need. */
import type { Module } from '../../ir/ir.ts';
import type { KernelInfo } from '../../ir/kernel.ts';
import { prepareKernel } from './prepare.ts';
import { generateShader } from './shader.ts';
import { typicalVariant } from './variant.ts';

export { layoutWords, prepareKernel, type PreparedKernel } from './prepare.ts';
export { generateShader } from './shader.ts';

/** The shader for a typical launch, on an adapter with WebGPU's default limits. */
export function previewWgsl(module: Module, kernel: KernelInfo): string {
  return generateShader(prepareKernel(module, kernel, true), typicalVariant(kernel)).code;
}
