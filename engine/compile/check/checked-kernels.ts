/** The wasm module that a checked run has in place of the optimised kernels. */
import { withCheckedSection, type CheckedKernel } from '../../check/abi.ts';
import { generateHostKernels } from '../../codegen/wasm/index.ts';
import { decodeText } from '../../formats/bytes.ts';
import { removeUnreachableBlocks } from '../../ir/control-flow.ts';
import { AXIS_INTRINSICS, GROUP_OPERATIONS, POINTER_INTRINSICS } from '../../ir/intrinsics.ts';
import type { Module } from '../../ir/ir.ts';
import { parseModule, parseOptimizedModule } from '../../ir/parse.ts';
import { emulateShuffles } from '../../ir/passes/emulate-shuffles.ts';
import { argumentAttributes, DEVICE_ATTRIBUTES, printModule, type FunctionAttributes } from '../../ir/print.ts';
import { functionNamed } from '../../ir/rewrite.ts';
import { OPTIMIZE_FOR_DEVICES, SIMD } from '../../toolchain/clang-flags.ts';
import { LIBRARY_DIRECTORY } from '../../toolchain/layout.ts';
import type { CompileContext } from '../context.ts';
import type { KernelEntry } from '../device-unit.ts';
import { finishKernel } from '../finish-kernel.ts';
import { linkKernels } from '../kernel-wasm.ts';
import type { LinkedDeviceCode } from '../link-device.ts';
import { selectKernels } from '../optimize-kernels.ts';
import { compileIr, reportingFailures } from '../run-tool.ts';
import { addAccessProbes, REGION_OF } from './access-probes.ts';
import { addGroupProbes } from './group-probes.ts';
import { inlineOnly } from './inline-only.ts';
import { withKernelMarks } from './marks.ts';
import { Sites } from './probe-calls.ts';
import { takeMarks } from './take-marks.ts';

/** Enough for the loops over an id's dimensions. Each further copy of a loop's body would copy its probes. */
const UNROLL_LITTLE = [...OPTIMIZE_FOR_DEVICES, '-mllvm', '-unroll-full-max-count=4'];
const PROBES = ['-mlink-builtin-bitcode', `${LIBRARY_DIRECTORY}/probes.bc`];

export function compileCheckedKernels(
  context: CompileContext,
  linked: LinkedDeviceCode,
  keys: readonly string[],
): Promise<Uint8Array> {
  return reportingFailures(context, async () => {
    const { entries, outline } = selectKernels(linked, keys);
    const { module, constants } = parseOptimizedModule(await inlineOnly(context, withKernelMarks(outline)));
    const sites = new Sites();
    const kernels = entries.map((entry) => instrument(module, entry, sites));

    // Before the kernels are cut at their barriers, since what is in memory then stays there.
    const optimized = await compileIr(context, printForOptimizer(module, entries), [
      '-emit-llvm',
      '-O2',
      ...UNROLL_LITTLE,
    ]);
    const program = {
      module: parseModule(decodeText(optimized)),
      kernels: kernels.map(({ info }) => info),
      constants,
    };
    const ir = withDeclaredAttributes(generateHostKernels(program, { inTurn: true }));
    const object = await compileIr(context, ir, ['-emit-obj', '-O2', '-fno-unroll-loops', ...SIMD, ...PROBES]);
    return withCheckedSection(await linkKernels(context, object, ['--import-undefined']), {
      kernels,
      sites: sites.locations,
      constants: { bytes: [...constants.bytes], relocations: constants.relocations },
    });
  });
}

function instrument(module: Module, entry: KernelEntry, sites: Sites): CheckedKernel {
  const fn = functionNamed(module, entry.symbol);
  removeUnreachableBlocks(fn);
  const marks = takeMarks(fn);
  addAccessProbes(fn, marks, sites);
  addGroupProbes(fn, entry.hasWorkGroups, sites);
  return { info: emulateShuffles(fn, finishKernel(module, entry)), variables: marks.variables };
}

function printForOptimizer(module: Module, entries: readonly KernelEntry[]): string {
  const attributes = new Map<string, FunctionAttributes>(
    module.functions.map(({ name }) => [name, { linkage: 'internal', function: `noinline ${DEVICE_ATTRIBUTES}` }]),
  );
  for (const { symbol, argumentBytes } of entries) {
    const parameters = [argumentAttributes(argumentBytes)];
    attributes.set(symbol, { parameters, function: `convergent ${DEVICE_ATTRIBUTES}` });
  }
  return withDeclaredAttributes(printModule(module, { attributes }));
}

/** No allocation comes or goes during a launch, so the search for a pointer's region can move out of every loop. */
function withDeclaredAttributes(ir: string): string {
  const fixed: readonly string[] = [...AXIS_INTRINSICS, ...POINTER_INTRINSICS, REGION_OF];
  return ir.replace(/^declare .*@(__syclpad_\w+)\(.*/gm, (line, name: string) => {
    if (fixed.includes(name)) return `${line} nounwind speculatable willreturn memory(none)`;
    return `${line} nounwind${GROUP_OPERATIONS.includes(name) ? ' convergent nomerge' : ''}`;
  });
}
