/** What the PTX, SPIR-V and OpenCL C back ends share: kernel IR in the form that they write out one for one. */
import { Builder, newBlock } from '../../ir/builder.ts';
import { entryOf } from '../../ir/control-flow.ts';
import { Intrinsic } from '../../ir/intrinsics.ts';
import type { IrFunction, Module, Value } from '../../ir/ir.ts';
import type { KernelInfo } from '../../ir/kernel.ts';
import { legalize, type LegalizeOptions } from '../../ir/passes/legalize.ts';
import { settleTurns } from '../../ir/passes/settle-turns.ts';
import { queryAxis } from '../../ir/passes/local-scratch.ts';
import { extractFunctions } from '../../ir/rewrite.ts';
import { resolveAddressSpaces, type ResolvedFunction } from './address-spaces.ts';
import { deriveIds } from './derive-ids.ts';
import { runInRounds } from './rounds.ts';
import { countAtBarriers } from './watch-barriers.ts';

export interface NativeTarget {
  /** Whether the driver's own barriers and sub-groups cannot serve this kernel. */
  readonly needsRounds: (kernel: KernelInfo, fn: IrFunction) => boolean;
  /** For a driver that would move accesses to memory from one round into another. */
  readonly pinsAccessesInRounds?: boolean;
  readonly legalization: Omit<LegalizeOptions, 'entryPoints'>;
  /** A pass of the target's own, for each legal kernel. */
  readonly refine?: (kernel: IrFunction) => void;
}

export interface NativeProgram {
  /** Callees first. They may read `constants`, and so need the heap. */
  readonly library: readonly ResolvedFunction[];
  /** These use every intrinsic but `globalId` and `localMemory`. */
  readonly kernels: readonly (ResolvedFunction & { readonly info: KernelInfo; readonly isInRounds: boolean })[];
}

export function prepareNativeProgram(
  module: Module,
  kernels: readonly KernelInfo[],
  target: NativeTarget,
): NativeProgram {
  const copy = extractFunctions(
    module,
    module.functions.map(({ name }) => name),
  );
  const bySymbol = new Map(kernels.map((kernel) => [kernel.symbol, kernel]));
  const inRounds = new Set<KernelInfo>();
  const functions = copy.functions.map((fn) => {
    const kernel = bySymbol.get(fn.name);
    if (!kernel) return fn;
    settleTurns(fn, false);
    if (target.needsRounds(kernel, fn)) {
      inRounds.add(kernel);
      return runInRounds(fn, kernel, target.pinsAccessesInRounds ?? false);
    }
    if (kernel.mayDiverge) countAtBarriers(fn, kernel);
    if (!kernel.hasWorkGroups) guardRange(fn, kernel);
    deriveIds(fn, kernel);
    return fn;
  });

  const legal = legalize({ functions }, { ...target.legalization, entryPoints: [...bySymbol.keys()] }).functions;
  for (const fn of legal) if (bySymbol.has(fn.name)) target.refine?.(fn);
  const resolved = legal.map((fn) => ({ ...resolveAddressSpaces(fn), info: bySymbol.get(fn.name) }));
  return {
    library: resolved.filter(({ info }) => !info),
    kernels: resolved.flatMap(({ info, ...rest }) => (info ? [{ ...rest, info, isInRounds: inRounds.has(info) }] : [])),
  };
}

function guardRange(fn: IrFunction, { dimensions }: KernelInfo): void {
  const body = entryOf(fn);
  const [guard, outside] = [newBlock('guard'), newBlock('outside')];
  guard.instructions = body.instructions.filter(({ op }) => op === 'alloca');
  body.instructions = body.instructions.filter(({ op }) => op !== 'alloca');
  const builder = new Builder(guard);
  const isInside = Array.from({ length: dimensions }, (_, axis): Value =>
    builder.compare(
      'ult',
      queryAxis(builder, Intrinsic.globalId, axis),
      queryAxis(builder, Intrinsic.globalSize, axis),
    ),
  );
  builder.branch(
    isInside.reduce((all, each) => builder.binary('and', all, each)),
    body,
    outside,
  );
  new Builder(outside).effect({ op: 'ret' });
  fn.blocks = [guard, ...fn.blocks, outside];
}
