import { markedAsChecked } from '../check/abi.ts';
import { EXCEPTIONS, SIMD, VECTORIZE } from '../toolchain/clang-flags.ts';
import { withHostProbes } from './check/host-probes.ts';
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

export async function compileCheckedHostObject(
  context: CompileContext,
  hostIr: string,
  level: OptimizationLevel,
): Promise<Uint8Array> {
  return markedAsChecked(await compileHostObject(context, await withHostProbes(context, hostIr), level));
}
