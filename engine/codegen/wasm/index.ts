/** The host device's back end: it wraps each kernel in loops over its work-items, and LLVM does the rest. */
import { Builder, newBlock } from '../../ir/builder.ts';
import type { IrFunction } from '../../ir/ir.ts';
import type { KernelInfo, KernelProgram } from '../../ir/kernel.ts';
import { emulateShuffles } from '../../ir/passes/emulate-shuffles.ts';
import { isBarrier, splitAtBarriers } from '../../ir/passes/split-barriers.ts';
import { printModule, type FunctionAttributes } from '../../ir/print.ts';
import { extractFunctions, functionNamed, instructionsOf } from '../../ir/rewrite.ts';
import { I32, PTR, VOID } from '../../ir/types.ts';
import { i32, register } from '../../ir/values.ts';
import { FRAME_EXPORT_SUFFIX, LaunchRecord } from './abi.ts';
import { inLanes, LANES } from './lanes/index.ts';
import { frameStride, launchLoops, type WorkFunction } from './launch-loops.ts';
import { expandMinimumAndMaximum, passConstantsToLibrary, passEnvironmentAsParameters } from './work-item.ts';

/** Without `no-builtins`, LLVM may invent calls to a libc that is not there. */
const COMMON = 'nounwind "no-builtins" "no-jump-tables"="true"';

/** LLVM IR for the module that `abi.ts` describes. Without `lanes`, work-items run strictly one after another. */
export function generateHostKernels({ module, kernels }: KernelProgram, { lanes = true } = {}): string {
  const copy = extractFunctions(
    module,
    kernels.map(({ symbol }) => symbol),
  );
  const entries = kernels.map(({ symbol }) => functionNamed(copy, symbol));
  const library = copy.functions.filter((fn) => !entries.includes(fn));
  copy.functions.forEach(expandMinimumAndMaximum);
  passConstantsToLibrary(entries, library);

  const functions = [
    ...library.map((fn) => ({ fn, linkage: 'internal', function: COMMON })),
    ...kernels.flatMap((kernel) => wrapKernel(functionNamed(copy, kernel.symbol), kernel, lanes)),
  ];
  return printModule(
    { functions: functions.map(({ fn }) => fn) },
    { attributes: new Map(functions.map((each) => [each.fn.name, each])) },
  );
}

type Attributed = FunctionAttributes & { fn: IrFunction };

const INLINED = { linkage: 'internal', function: `alwaysinline ${COMMON}` };

function wrapKernel(source: IrFunction, kernel: KernelInfo, mayUseLanes: boolean): Attributed[] {
  const { symbol } = kernel;
  const scratchBytes = emulateShuffles(source, kernel).localBytesPerItem - kernel.localBytesPerItem;
  const vector = mayUseLanes ? inLanes(source) : undefined;
  const single = workFunction(source, `${symbol}.item`, 1);
  const lanes = vector && workFunction(vector, `${symbol}.lanes`, LANES);
  const loops = launchLoops(`${symbol}.loops`, kernel, { single, lanes }, scratchBytes);

  const both = lanes ? [single, lanes] : [single];
  const frameBytes = Math.max(...both.map(({ frameStride = 0, items }) => Math.ceil(frameStride / items)));
  const exported = (fn: IrFunction): Attributed => ({ fn, function: `${COMMON} "wasm-export-name"="${fn.name}"` });
  return [
    ...both.map(({ definition }) => definition),
    // `noalias` here, outside the loops, lets loads of arguments move out of them.
    { fn: loops, ...INLINED, parameters: [`noalias readonly align 16 dereferenceable(${kernel.argumentBytes})`] },
    exported(entryPoint(symbol, loops.name)),
    exported(constantFunction(symbol + FRAME_EXPORT_SUFFIX, frameBytes + scratchBytes)),
  ];
}

function workFunction(source: IrFunction, name: string, items: number): WorkFunction & { definition: Attributed } {
  const resumable = instructionsOf(source).some(isBarrier) ? splitAtBarriers(source) : undefined;
  const fn = { ...(resumable?.fn ?? source), name };
  passEnvironmentAsParameters(fn);
  // The address of a private variable may be kept across a barrier, and then reaches the frame by another way.
  const framePrivate = resumable && !instructionsOf(source).some(({ op }) => op === 'alloca');
  const definition = { fn, ...INLINED, parameters: framePrivate ? ['', 'noalias'] : [] };
  return { name, items, frameStride: resumable && frameStride(resumable), barriers: resumable?.barriers, definition };
}

function entryPoint(name: string, loops: string): IrFunction {
  const launch = register(PTR);
  const parameters = [launch, register(PTR), register(I32), register(I32)];
  const builder = new Builder(newBlock('entry'));
  builder.effect({ op: 'call', callee: loops }, [
    builder.load(PTR, builder.offset(launch, LaunchRecord.arguments)),
    ...parameters,
  ]);
  builder.effect({ op: 'ret' });
  return { name, parameters, returnType: VOID, blocks: [builder.block] };
}

function constantFunction(name: string, value: number): IrFunction {
  const builder = new Builder(newBlock('entry'));
  builder.effect({ op: 'ret' }, [i32(value)]);
  return { name, parameters: [], returnType: I32, blocks: [builder.block] };
}
