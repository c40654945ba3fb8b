/** Chooses how the work-items of a kernel run, and gathers the functions that do it. */
import { Builder, newBlock } from '../../ir/builder.ts';
import type { IrFunction } from '../../ir/ir.ts';
import type { KernelInfo } from '../../ir/kernel.ts';
import { emulateShuffles } from '../../ir/passes/emulate-shuffles.ts';
import { settleTurns } from '../../ir/passes/settle-turns.ts';
import { isBarrier, splitAtBarriers } from '../../ir/passes/split-barriers.ts';
import { argumentAttributes, DEVICE_ATTRIBUTES, type FunctionAttributes } from '../../ir/print.ts';
import { instructionsOf } from '../../ir/rewrite.ts';
import { I32, PTR, VOID } from '../../ir/types.ts';
import { i32, register } from '../../ir/values.ts';
import { FRAME_EXPORT_SUFFIX, LaunchRecord } from './abi.ts';
import type { Work } from './item-loops.ts';
import { inLanes } from './lanes/index.ts';
import { bestWidth } from './lanes/worth.ts';
import { type GroupBody, launchLoops, overGroups, overRange, withoutBarriers } from './launch-loops.ts';
import { expandLocalAtomics, markLocalAtomics } from './local-atomics.ts';
import { regionByRegion, regionLoop } from './region-loops.ts';
import { cutIntoRegions, type Regions } from './regions.ts';
import { frameStride, inRounds } from './rounds.ts';
import { passConstantsToLibrary, passEnvironmentAsParameters } from './work-item.ts';

const INLINED = { linkage: 'internal', function: `alwaysinline ${DEVICE_ATTRIBUTES}` };

type Attributed = FunctionAttributes & { fn: IrFunction };

export class KernelWrapper {
  private readonly functions: Attributed[] = [];
  /** Outside the loops, `noalias` lets loads of arguments move out of them. */
  private readonly argumentAttributes: string;
  private frameBytes = 0;
  private entryAttributes = DEVICE_ATTRIBUTES;

  constructor(
    private readonly kernel: KernelInfo,
    private readonly library: ReadonlySet<string>,
    private readonly inTurn: boolean,
  ) {
    this.argumentAttributes = argumentAttributes(kernel.argumentBytes);
  }

  wrap(source: IrFunction): Attributed[] {
    const { kernel } = this;
    settleTurns(source, true);
    const scratchBytes = emulateShuffles(source, kernel).localBytesPerItem - kernel.localBytesPerItem;
    if (!this.inTurn) markLocalAtomics(source);
    const body = kernel.hasWorkGroups
      ? overGroups(this.groupBody(source), scratchBytes)
      : overRange(this.whole(source));
    const loops = launchLoops(`${kernel.symbol}.loops`, kernel, body);
    return [
      ...this.functions,
      { fn: loops, ...INLINED, parameters: [this.argumentAttributes] },
      exported(entryPoint(kernel.symbol, loops.name), this.entryAttributes),
      exported(
        constantFunction(kernel.symbol + FRAME_EXPORT_SUFFIX, this.frameBytes + scratchBytes),
        DEVICE_ATTRIBUTES,
      ),
    ];
  }

  private groupBody(source: IrFunction): GroupBody {
    if (!instructionsOf(source).some(isBarrier)) return withoutBarriers(this.whole(source));
    // The address of a private variable may be kept across a barrier, and then reaches the frames by another way.
    const frameAttributes = instructionsOf(source).some(({ op }) => op === 'alloca') ? '' : 'noalias';
    const regions = this.inTurn ? undefined : cutIntoRegions(source);
    if (regions) return this.inRegions(regions, frameAttributes);
    const resumable = splitAtBarriers(source);
    this.addItemFunction(resumable.fn, `${this.kernel.symbol}.item`, ['', frameAttributes]);
    this.frameBytes = frameStride(resumable);
    return inRounds(this.kernel, resumable);
  }

  private inRegions(regions: Regions, frameAttributes: string): GroupBody {
    const parameters = [this.argumentAttributes, `noalias dereferenceable(${regions.stateBytes})`, frameAttributes];
    const loops = new Map<number, string>();
    for (const [point, region] of regions.byPoint) {
      const name = `${this.kernel.symbol}.region${point}`;
      const work = this.work(region, name, 2);
      const attributes = `noinline ${attributesAround(work)}`;
      this.functions.push({
        fn: regionLoop(name, work, regions),
        linkage: 'internal',
        function: attributes,
        parameters,
      });
      loops.set(point, name);
    }
    this.frameBytes = regions.frameBytes;
    return regionByRegion(loops, regions);
  }

  private whole(source: IrFunction): Work {
    const work = this.work(source, this.kernel.symbol, 1);
    this.entryAttributes = attributesAround(work);
    return work;
  }

  /** Nothing writes through the first `readOnly` parameters. */
  private work(source: IrFunction, name: string, readOnly: number): Work {
    const lanes = this.inTurn
      ? undefined
      : inLanes(source, source.parameters.slice(0, readOnly), (plan) => bestWidth(plan, this.kernel));
    return {
      lanes: lanes && {
        width: lanes.width,
        run: this.addItemFunction(lanes.run, `${name}.lanes`),
        test: this.addItemFunction(lanes.test, `${name}.test`),
      },
      single: this.addItemFunction(source, `${name}.item`),
    };
  }

  private addItemFunction(fn: IrFunction, name: string, parameters?: readonly string[]): string {
    fn.name = name;
    expandLocalAtomics(fn);
    passConstantsToLibrary(fn, this.library);
    passEnvironmentAsParameters(fn);
    this.functions.push({ fn, ...INLINED, parameters });
    return name;
  }
}

/** Beside lanes, LLVM would spend the build's time on unrolling and vectorising the loop over the few that are left. */
function attributesAround({ lanes }: Work): string {
  return lanes ? `optsize ${DEVICE_ATTRIBUTES}` : DEVICE_ATTRIBUTES;
}

function exported(fn: IrFunction, attributes: string): Attributed {
  return { fn, function: `${attributes} "wasm-export-name"="${fn.name}"` };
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
