/** Kernel IR to SPIR-V for OpenCL, launched as `native/abi.ts` describes. */
import { shufflesInRaggedLoop } from '../../ir/analysis/group-uniformity.ts';
import { Intrinsic } from '../../ir/intrinsics.ts';
import type { IrFunction, Module } from '../../ir/ir.ts';
import type { KernelInfo } from '../../ir/kernel.ts';
import { instructionsOf, isCallTo } from '../../ir/rewrite.ts';
import { prepareOpenClProgram } from '../opencl/prepare.ts';
import { FunctionWriter } from './function.ts';
import { ModuleWriter } from './module-writer.ts';

/** Unless it runs in rounds, a kernel that `usesSubGroups` requires their size of the driver, and shuffles by Intel's extension. */
export function generateSpirv(module: Module, kernels: readonly KernelInfo[]): Uint8Array {
  const program = prepareOpenClProgram(module, kernels, {
    softenDoubles: false,
    hasSubGroupsFor,
    isSource: false,
  });
  const out = new ModuleWriter();
  for (const each of program.values()) new FunctionWriter(out, each, program).write();
  return out.finish();
}

/** Intel's CPU driver gives wrong answers when sub-groups reach their barriers by different branches, or loop apart. */
function hasSubGroupsFor(fn: IrFunction): boolean {
  return !instructionsOf(fn).some((each) => isCallTo(each, Intrinsic.subGroupBarrier)) && !shufflesInRaggedLoop(fn);
}
