import { STACK_POINTER_EXPORT } from '../codegen/wasm/abi.ts';
import { generateHostKernels } from '../codegen/wasm/index.ts';
import type { KernelProgram } from '../ir/kernel.ts';
import { SHARED_MEMORY, SIMD, VECTORIZE } from '../toolchain/clang-flags.ts';
import { LIBRARY_DIRECTORY, scratchPath } from '../toolchain/layout.ts';
import type { CompileContext } from './context.ts';
import { compileIr, runForOutput } from './run-tool.ts';

/** The wasm module that the host device runs. */
export async function compileKernelsToWasm(context: CompileContext, program: KernelProgram): Promise<Uint8Array> {
  const object = await compileIr(context, generateHostKernels(program), ['-emit-obj', '-O2', ...SIMD, ...VECTORIZE]);
  return linkKernels(context, object);
}

export async function linkKernels(
  context: CompileContext,
  object: Uint8Array,
  flags: readonly string[] = [],
): Promise<Uint8Array> {
  const input = scratchPath('kernels.o');
  // LLVM calls into these for `fma` and for integers wider than 64 bits. Neither needs data.
  const libraries = [`-L${LIBRARY_DIRECTORY}`, '-lhost', '-lc', '-lclang_rt.builtins'];
  // Unless the constructors are exported, wasm-ld wraps each kernel in calls to them and to libc's exit handlers.
  const exports = [STACK_POINTER_EXPORT, '__wasm_call_ctors'].map((name) => `--export=${name}`);
  const args = ['wasm-ld', input, '--no-entry', ...SHARED_MEMORY, ...flags, ...exports, ...libraries];
  return (await runForOutput(context, args, { scratch: { [input]: object } })).bytes;
}
