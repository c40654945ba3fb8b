/** Kernel IR to SPIR-V for OpenCL, launched as `native/abi.ts` describes. */
import type { Module } from '../../ir/ir.ts';
import { SUB_GROUP_SIZES, type KernelInfo } from '../../ir/kernel.ts';
import { prepareOpenClProgram } from '../opencl/prepare.ts';
import { FunctionWriter } from './function.ts';
import { ModuleWriter } from './module-writer.ts';

/** A kernel that `usesSubGroups` requires their size of the driver, and shuffles by Intel's extension. */
export function generateSpirv(module: Module, kernels: readonly KernelInfo[]): Uint8Array {
  const program = prepareOpenClProgram(module, kernels, { softenDoubles: false, subGroupSizes: SUB_GROUP_SIZES });
  const out = new ModuleWriter();
  for (const each of program.values()) new FunctionWriter(out, each, program).write();
  return out.finish();
}
