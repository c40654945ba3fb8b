/** Lays a launch out in the program's memory, and decides how to cut it up. */
import { frameOffset, LaunchRecord, workspaceBytes } from '../../codegen/wasm/abi.ts';
import { volume, type Extent } from '../../ir/kernel.ts';
import { roundUp } from '../../ir/types.ts';
import { PAGE_BYTES, type KernelLaunch, type ProgramMemory } from '../../runtime/device.ts';
import { ProgramView } from '../../runtime/memory/program-view.ts';
import { pagesOf } from '../memory.ts';
import { MAXIMUM_CHUNKS, RING_SLOTS, type RingLaunch } from './launch-ring.ts';

const ALIGNMENT = 128;
/** About what it costs to wake a thread and to be woken by it. */
const BRIEF_MS = 0.05;
/** Chunks even out the threads' loads, and let a long launch move on to optimised code, which only a new call gets. */
const CHUNKS_PER_THREAD = 64;
const FEWEST_CHUNKS_PER_THREAD = 2;
const CHUNK_MS = 0.02;
/** Work-items; a multiple of this fills a kernel's lanes, and keeps threads off each other's cache lines. */
const CHUNK_GRAIN = 32;
const SINGLE_ITEM: Extent = [1, 1, 1];

/** Room that only grows. What it outgrows is abandoned, since earlier launches may still be using it. */
class Region {
  address = 0;
  stride = 0;

  constructor(
    private readonly memory: ProgramMemory,
    private readonly parts: number,
  ) {}

  fit(partBytes: number): boolean {
    if (partBytes <= this.stride) return true;
    const stride = roundUp(Math.max(partBytes, 2 * this.stride), ALIGNMENT);
    const address = this.memory.claimPages(Math.ceil((stride * this.parts) / PAGE_BYTES));
    if (address === undefined) return false;
    this.address = address;
    this.stride = stride;
    return true;
  }
}

export interface PendingLaunch {
  readonly launch: KernelLaunch;
  readonly kernel: number;
}

export class LaunchPlanner {
  private readonly records: Region;
  private readonly workspaces: Region;
  private readonly view: ProgramView;
  /** From each kernel's last launch. */
  private readonly msPerItem = new Map<number, number>();

  constructor(
    private readonly memory: ProgramMemory,
    private readonly threads: number,
  ) {
    this.view = new ProgramView(memory);
    this.records = new Region(memory, RING_SLOTS);
    this.workspaces = new Region(memory, threads);
  }

  /** That of the program's thread. */
  get workspace(): number {
    return this.workspaces.address;
  }

  /** False if memory has run out. */
  makeRoom(launch: KernelLaunch, frameBytes: number): boolean {
    const groupSize = volume(launch.localSize ?? SINGLE_ITEM);
    return (
      this.records.fit(ALIGNMENT + launch.arguments.length) &&
      this.workspaces.fit(workspaceBytes(launch.kernel, groupSize, launch.localAccessorBytes, frameBytes))
    );
  }

  plan(number: number, { launch, kernel }: PendingLaunch): RingLaunch {
    const record = this.writeRecord(number, launch);
    const items = volume(launch.globalSize);
    const units = unitsOf(launch);
    const expectedMs = items * (this.msPerItem.get(kernel) ?? Infinity);
    // Even a brief launch has a chunk for each thread, in case it turns out to be long.
    const perThread = Math.min(Math.max(Math.floor(expectedMs / CHUNK_MS), 1), CHUNKS_PER_THREAD);
    const share = Math.ceil(units / Math.min(perThread * this.threads, MAXIMUM_CHUNKS));
    const grain = launch.localSize ? 1 : grainFor(units / this.threads);
    return {
      kernel,
      record,
      workspaces: this.workspaces.address,
      workspaceStride: this.workspaces.stride,
      units,
      unitsPerChunk: Math.min(roundUp(share, grain), units),
      isBrief: expectedMs < BRIEF_MS,
      pages: pagesOf(this.memory.wasm),
    };
  }

  learn({ launch, kernel }: PendingLaunch, ms: number): void {
    this.msPerItem.set(kernel, ms / volume(launch.globalSize));
  }

  divergenceAt(record: number): number {
    return this.view.wordsThrough(record + ALIGNMENT)[(record + LaunchRecord.divergence) >>> 2] ?? 0;
  }

  /** Gives its address. */
  writeRecord(number: number, launch: KernelLaunch): number {
    const address = this.records.address + (number % RING_SLOTS) * this.records.stride;
    const { globalSize, localSize = SINGLE_ITEM } = launch;
    const words = this.view.wordsThrough(address + ALIGNMENT);
    for (let axis = 0; axis < 3; axis++) {
      const global = globalSize[axis] ?? 1;
      const local = localSize[axis] ?? 1;
      words[((address + LaunchRecord.globalSize) >>> 2) + axis] = global;
      words[((address + LaunchRecord.localSize) >>> 2) + axis] = local;
      words[((address + LaunchRecord.groupCount) >>> 2) + axis] = global / local;
    }
    const frames = frameOffset(launch.kernel, volume(localSize), launch.localAccessorBytes);
    words[(address + LaunchRecord.arguments) >>> 2] = address + ALIGNMENT;
    words[(address + LaunchRecord.constants) >>> 2] = launch.constants;
    words[(address + LaunchRecord.messages) >>> 2] = launch.messages;
    words[(address + LaunchRecord.frames) >>> 2] = frames;
    words[(address + LaunchRecord.divergence) >>> 2] = 0;
    this.view.write(address + ALIGNMENT, launch.arguments);
    return address;
  }
}

/** A small range gets a finer grain, so that each thread still has a few chunks. */
function grainFor(itemsPerThread: number): number {
  const largest = Math.min(Math.max(itemsPerThread / FEWEST_CHUNKS_PER_THREAD, 1), CHUNK_GRAIN);
  return 2 ** Math.floor(Math.log2(largest));
}

/** Work-groups, or work-items if it has none. */
export function unitsOf({ globalSize, localSize }: KernelLaunch): number {
  return localSize ? volume(globalSize) / volume(localSize) : volume(globalSize);
}
