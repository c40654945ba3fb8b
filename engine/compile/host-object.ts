import { EXCEPTIONS, SIMD, VECTORIZE } from '../toolchain/clang-flags.ts';
import type { CompileContext, OptimizationLevel } from './context.ts';
import { compileIr } from './run-tool.ts';

export function compileHostObject(
  context: CompileContext,
  hostIr: string,
  level: OptimizationLevel,
): Promise<Uint8Array> {
  const vectorize = level === '2' || level === '3' ? VECTORIZE : [];
  return compileIr(context, hostIr, ['-emit-obj', `-O${level}`, ...vectorize, ...SIMD, ...EXCEPTIONS]);
}
