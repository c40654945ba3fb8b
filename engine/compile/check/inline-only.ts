/** Inlines calls and takes variables out of memory, and leaves every other access as the program wrote it. */
import { decodeText } from '../../formats/bytes.ts';
import { printOutline, type Outline } from '../../ir/text/outline.ts';
import type { CompileContext } from '../context.ts';
import { compileIr } from '../run-tool.ts';

/** clang cannot be given a pipeline, so this is its `-O1` less all that could erase, move or invent an access. */
const LEFT_OUT = `simplifycfg early-cse ipsccp called-value-propagation globalopt instcombine function-attrs
  libcalls-shrinkwrap reassociate loop-instsimplify loop-simplifycfg licm loop-rotate simple-loop-unswitch loop-idiom
  indvars loop-deletion loop-unroll-full memcpyopt sccp bdce adce deadargelim rpo-function-attrs float2int
  loop-distribute loop-vectorize infer-alignment loop-load-elim vector-combine loop-unroll transform-warning loop-sink
  instsimplify div-rem-pairs tailcallelim rel-lookup-table-converter`.split(/\s+/);

export async function inlineOnly(
  context: CompileContext,
  outline: Outline,
  flags: readonly string[] = [],
): Promise<string> {
  const passes = ['-O1', '-mllvm', `-opt-disable=${LEFT_OUT.join(',')}`];
  return decodeText(await compileIr(context, printOutline(outline), ['-emit-llvm', ...passes, ...flags]));
}
