import { rangeGroupSize } from '../codegen/range-groups.ts';
import { LaunchWord, SCRATCH_HEAD_WORDS, type Shader } from '../codegen/wgsl/abi.ts';
import { requireRoom } from '../codegen/wgsl/unsupported.ts';
import { volume, type Extent } from '../ir/kernel.ts';
import type { KernelLaunch } from '../runtime/device.ts';
import type { Capabilities } from './capabilities.ts';
import type { Commands, Dispatch } from './commands.ts';
import { catchingGpuErrors } from './failure.ts';
import { STORAGE_AND_COPIES } from './flags.ts';
import type { Heap } from './heap.ts';
import type { CompiledKernel, Kernels } from './kernels.ts';
import { Marks } from './marks.ts';

const HEAD_BYTES = 4 * SCRATCH_HEAD_WORDS;
/** A launch whose groups would spill more than this runs as several dispatches. */
const SPILL_BUDGET = 64 << 20;

interface Bound {
  readonly banks: readonly GPUBuffer[];
  readonly scratch: GPUBuffer;
  readonly group: GPUBindGroup;
}

/** Turns launches into dispatches. Owns the scratch buffer. */
export class Launcher {
  readonly marks = new Marks();
  private scratch: GPUBuffer;
  private readonly bound = new Map<CompiledKernel, Bound>();

  constructor(
    private readonly commands: Commands,
    private readonly heap: Heap,
    private readonly kernels: Kernels,
    private readonly capabilities: Capabilities,
  ) {
    this.scratch = commands.device.createBuffer({ size: HEAD_BYTES, usage: STORAGE_AND_COPIES });
  }

  async launch(launch: KernelLaunch): Promise<void> {
    const { shader: limits, bankBytes, bufferBytes, groupsPerDimension } = this.capabilities;
    const { globalSize, localAccessorBytes } = launch;
    const groupSize =
      launch.localSize ?? rangeGroupSize(globalSize, { items: limits.invocations, sides: limits.workgroupSize });
    const heapShape = { banks: this.heap.banks.length, bankShift: Math.log2(bankBytes / 4) };
    const kernel = await this.kernels.compile(launch, { groupSize, localAccessorBytes, limits, ...heapShape });

    const spill = kernel.shader.scratchBytesPerGroup;
    const spillLimit = bufferBytes - HEAD_BYTES;
    requireRoom(launch.kernel, 'bytes of private and local memory for each work-group', spill, spillLimit);
    const groupCount = mapAxes((axis) => Math.ceil(globalSize[axis] / groupSize[axis]));
    const mostGroups = Math.max(Math.floor(Math.min(SPILL_BUDGET, spillLimit) / spill), 1);
    const tile = largestTile(groupCount, groupsPerDimension, mostGroups);
    const scratchBytes = HEAD_BYTES + volume(tile) * spill;
    if (scratchBytes > this.scratch.size) await this.growScratch(scratchBytes);

    const record = launchRecord(launch, kernel.shader, groupCount, this.heap.start);
    record[LaunchWord.tag] = this.marks.watch(kernel.shader, launch.kernel.location);
    this.commands.launch(kernel.pipeline, this.bindingsOf(kernel), dispatches(record, groupCount, tile));
  }

  /** Call it after the last launch of a submission. */
  readMarks(): void {
    this.marks.read(this.commands, this.scratch);
  }

  destroy(): void {
    this.scratch.destroy();
  }

  /** A buffer for which there was no memory is invalid, so the old one stays until the new one is known to be good. */
  private async growScratch(size: number): Promise<void> {
    const { device } = this.commands;
    const larger = await catchingGpuErrors(device, () => device.createBuffer({ size, usage: STORAGE_AND_COPIES }));
    this.readMarks();
    this.commands.submit();
    this.scratch.destroy();
    this.scratch = larger;
  }

  private bindingsOf(kernel: CompiledKernel): GPUBindGroup {
    const { scratch, commands } = this;
    const { banks } = this.heap;
    const known = this.bound.get(kernel);
    if (known?.banks === banks && known.scratch === scratch) return known.group;
    const resources = [
      { buffer: commands.records, size: kernel.shader.launchBytes },
      ...[scratch, ...banks].map((buffer) => ({ buffer })),
    ];
    const entries = resources.map((resource, binding) => ({ binding, resource }));
    const group = commands.device.createBindGroup({ layout: kernel.layout, entries });
    this.bound.set(kernel, { banks, scratch, group });
    return group;
  }
}

function mapAxes(valueAt: (axis: 0 | 1 | 2) => number): Extent {
  return [valueAt(0), valueAt(1), valueAt(2)];
}

function largestTile(groupCount: Extent, mostPerAxis: number, mostInAll: number): Extent {
  let room = mostInAll;
  return mapAxes((axis) => {
    const size = Math.min(groupCount[axis], mostPerAxis, room);
    room = Math.floor(room / size);
    return size;
  });
}

function launchRecord(launch: KernelLaunch, shader: Shader, groupCount: Extent, heapStart: number): Uint32Array {
  const words = new Uint32Array(shader.launchBytes / 4);
  words.set(launch.globalSize, LaunchWord.globalSize);
  words.set(groupCount, LaunchWord.groupCount);
  words[LaunchWord.heapStart] = heapStart / 4;
  words[LaunchWord.constants] = launch.constants;
  words[LaunchWord.messages] = launch.messages;
  new Uint8Array(words.buffer).set(launch.arguments, 4 * LaunchWord.arguments);
  return words;
}

/** Each is valid until the next is asked for. */
function* dispatches(words: Uint32Array, groupCount: Extent, tile: Extent): Generator<Dispatch> {
  const record = new Uint8Array(words.buffer);
  for (let z = 0; z < groupCount[2]; z += tile[2]) {
    for (let y = 0; y < groupCount[1]; y += tile[1]) {
      for (let x = 0; x < groupCount[0]; x += tile[0]) {
        const first: Extent = [x, y, z];
        words.set(first, LaunchWord.firstGroup);
        yield { record, groups: mapAxes((axis) => Math.min(tile[axis], groupCount[axis] - first[axis])) };
      }
    }
  }
}
