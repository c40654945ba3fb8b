/** Lays a launch out in the program's memory, and decides how to cut it up. */
import { frameOffset, LaunchRecord, workspaceBytes } from '../../codegen/wasm/abi.ts';
import { volume, type Extent } from '../../ir/kernel.ts';
import { roundUp } from '../../ir/types.ts';
import { PAGE_BYTES, type KernelLaunch, type ProgramMemory } from '../../runtime/device.ts';
import { pagesOf } from '../memory.ts';
import { MAXIMUM_CHUNKS, RING_SLOTS, type RingLaunch } from './launch-ring.ts';

const ALIGNMENT = 128;
/** About what it costs to wake a thread and to be woken by it. */
const BRIEF_MS = 0.05;
/** Chunks even out the threads' loads, and let a long launch move on to optimised code, which only a new call gets. */
const CHUNKS_PER_THREAD = 64;
const CHUNK_MS = 0.02;
/** Work-items; a multiple of this keeps vector loops whole and threads off each other's cache lines. */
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
  readonly frameBytes: number;
}

export class LaunchPlanner {
  private readonly records: Region;
  private readonly workspaces: Region;
  /** From each kernel's last launch. */
  private readonly msPerItem = new Map<number, number>();

  constructor(
    private readonly memory: ProgramMemory,
    private readonly threads: number,
  ) {
    this.records = new Region(memory, RING_SLOTS);
    this.workspaces = new Region(memory, threads);
  }

  /** False if memory has run out. */
  makeRoom({ launch, frameBytes }: PendingLaunch): boolean {
    const groupSize = volume(launch.localSize ?? SINGLE_ITEM);
    return (
      this.records.fit(ALIGNMENT + launch.arguments.length) &&
      this.workspaces.fit(workspaceBytes(launch.kernel, groupSize, launch.localAccessorBytes, frameBytes))
    );
  }

  plan(number: number, { launch, kernel }: PendingLaunch): RingLaunch {
    const record = this.records.address + (number % RING_SLOTS) * this.records.stride;
    this.writeRecord(record, launch);
    const items = volume(launch.globalSize);
    const units = items / volume(launch.localSize ?? SINGLE_ITEM);
    const expectedMs = items * (this.msPerItem.get(kernel) ?? Infinity);
    // Even a brief launch has a chunk for each thread, in case it turns out to be long.
    const perThread = Math.min(Math.max(Math.floor(expectedMs / CHUNK_MS), 1), CHUNKS_PER_THREAD);
    const share = Math.ceil(units / Math.min(perThread * this.threads, MAXIMUM_CHUNKS));
    return {
      kernel,
      record,
      workspaces: this.workspaces.address,
      workspaceStride: this.workspaces.stride,
      units,
      unitsPerChunk: launch.localSize || share < CHUNK_GRAIN ? share : Math.min(roundUp(share, CHUNK_GRAIN), units),
      isBrief: expectedMs < BRIEF_MS,
      pages: pagesOf(this.memory.wasm),
    };
  }

  learn({ launch, kernel }: PendingLaunch, ms: number): void {
    this.msPerItem.set(kernel, ms / volume(launch.globalSize));
  }

  private writeRecord(address: number, launch: KernelLaunch): void {
    const { buffer } = this.memory.wasm;
    const { globalSize, localSize = SINGLE_ITEM } = launch;
    const record = new Uint32Array(buffer, address, LaunchRecord.size / 4);
    for (const axis of [0, 1, 2] as const) {
      record[LaunchRecord.globalSize / 4 + axis] = globalSize[axis];
      record[LaunchRecord.localSize / 4 + axis] = localSize[axis];
      record[LaunchRecord.groupCount / 4 + axis] = globalSize[axis] / localSize[axis];
    }
    record[LaunchRecord.arguments / 4] = address + ALIGNMENT;
    record[LaunchRecord.constants / 4] = launch.constants;
    record[LaunchRecord.messages / 4] = launch.messages;
    record[LaunchRecord.frames / 4] = frameOffset(launch.kernel, volume(localSize), launch.localAccessorBytes);
    record[LaunchRecord.divergence / 4] = 0;
    new Uint8Array(buffer, address + ALIGNMENT, launch.arguments.length).set(launch.arguments);
  }
}
