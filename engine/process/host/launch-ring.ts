/**
 * The launches that the host device's threads share, in the order of their submission. One launch runs at a time, cut
 * into chunks. Any thread may claim a chunk, and the one that ends the last chunk opens the next launch, so the pool
 * works through a queue while the program does something else.
 */
import { now, TIME_ORIGIN } from '../../clock.ts';
import { decodeText, encodeText } from '../../formats/bytes.ts';
import { Doorbell } from '../channels/doorbell.ts';
import type { Trap } from '../crash/trap.ts';
import { allocateBuffer } from '../memory.ts';

export const RING_SLOTS = 256;

/** The cursor holds the open launch's number above its next chunk, so that one exchange claims both. */
const CHUNK_BITS = 12;
export const MAXIMUM_CHUNKS = (1 << CHUNK_BITS) - 1;

/** Launch numbers wrap around. */
function cursorAt(launch: number): number {
  return (launch << CHUNK_BITS) >>> 0;
}

export interface RingLaunch {
  /** An index into the list of all kernels of all images. */
  readonly kernel: number;
  /** The address of its launch record. */
  readonly record: number;
  /** Thread `t` has the workspace at `workspaces + t * workspaceStride`. */
  readonly workspaces: number;
  readonly workspaceStride: number;
  /** Work-groups, or work-items if it has none. */
  readonly units: number;
  readonly unitsPerChunk: number;
  /** It is expected to end sooner than the pool could wake up. */
  readonly isBrief: boolean;
  /** The size of memory when it was submitted. */
  readonly pages: number;
}

export type ChunkRunner = (launch: RingLaunch, first: number, count: number) => void;

const Header = { cursor: 0, published: 1, state: 2, trapBytes: 3, words: 16 } as const;
const State = { running: 0, recordingTrap: 1, trapped: 2 } as const;
const Slot = {
  kernel: 0,
  record: 1,
  workspaces: 2,
  workspaceStride: 3,
  units: 4,
  unitsPerChunk: 5,
  isBrief: 6,
  pages: 7,
  chunks: 8,
  unfinishedChunks: 9,
  /** Two 64-bit floats, in milliseconds. */
  started: 10,
  ended: 12,
  words: 16,
} as const;
const WORDS = Header.words + RING_SLOTS * Slot.words;
const TRAP_BYTES = 4096;

/** All that another thread needs in order to join a ring. */
export interface RingBuffers {
  readonly launches: ArrayBufferLike;
  readonly workArrived: ArrayBufferLike;
  readonly launchEnded: ArrayBufferLike;
}

export class LaunchRing {
  readonly workArrived: Doorbell;
  private readonly launchEnded: Doorbell;
  private readonly words: Uint32Array;
  private readonly times: Float64Array;
  private readonly trapText: Uint8Array;

  static create(launchEnded: Doorbell, shared: boolean): LaunchRing {
    return new LaunchRing({
      launches: allocateBuffer(WORDS * 4 + TRAP_BYTES, shared),
      workArrived: Doorbell.create(shared).buffer,
      launchEnded: launchEnded.buffer,
    });
  }

  constructor(readonly buffers: RingBuffers) {
    this.workArrived = new Doorbell(buffers.workArrived);
    this.launchEnded = new Doorbell(buffers.launchEnded);
    this.words = new Uint32Array(buffers.launches, 0, WORDS);
    this.times = new Float64Array(buffers.launches, 0, WORDS / 2);
    this.trapText = new Uint8Array(buffers.launches, WORDS * 4);
  }

  /** For the program's thread. Launches are numbered from 0, and the one `RING_SLOTS` earlier must have ended. */
  publish(number: number, launch: RingLaunch): void {
    const { words } = this;
    const slot = slotOf(number);
    words[slot + Slot.kernel] = launch.kernel;
    words[slot + Slot.record] = launch.record;
    words[slot + Slot.workspaces] = launch.workspaces;
    words[slot + Slot.workspaceStride] = launch.workspaceStride;
    words[slot + Slot.units] = launch.units;
    words[slot + Slot.unitsPerChunk] = launch.unitsPerChunk;
    words[slot + Slot.isBrief] = Number(launch.isBrief);
    words[slot + Slot.pages] = launch.pages;
    words[slot + Slot.chunks] = words[slot + Slot.unfinishedChunks] = Math.ceil(launch.units / launch.unitsPerChunk);
    Atomics.store(words, Header.published, cursorAt(number + 1));
    if (!launch.isBrief) this.workArrived.ring();
  }

  /** How long a published launch took, once it has ended. */
  duration(number: number): number | undefined {
    const slot = slotOf(number);
    // The cursor leaves a launch only after its times are written.
    if (cursorAt(this.word(Header.cursor) >>> CHUNK_BITS) === cursorAt(number)) return undefined;
    return Math.max((this.times[(slot + Slot.ended) / 2] ?? 0) - (this.times[(slot + Slot.started) / 2] ?? 0), 0);
  }

  /** When a launch that has ended started, by `performance.timeOrigin + performance.now()`. */
  startOf(number: number): number {
    return this.times[(slotOf(number) + Slot.started) / 2] ?? 0;
  }

  /** The kind of launch that has a chunk to claim, if any has. */
  get available(): 'brief' | 'long' | undefined {
    const cursor = this.word(Header.cursor);
    if (!this.canClaim(cursor)) return undefined;
    return this.word(slotOf(cursor >>> CHUNK_BITS) + Slot.isBrief) ? 'brief' : 'long';
  }

  /** False if there was no chunk to claim. If `run` throws, the launch never ends: see `recordTrap`. */
  runChunk(run: ChunkRunner): boolean {
    let cursor: number;
    do {
      cursor = this.word(Header.cursor);
      if (!this.canClaim(cursor)) return false;
    } while (Atomics.compareExchange(this.words, Header.cursor, cursor, cursor + 1) !== cursor);

    const number = cursor >>> CHUNK_BITS;
    const slot = slotOf(number);
    const launch = this.launchIn(slot);
    const first = (cursor & MAXIMUM_CHUNKS) * launch.unitsPerChunk;
    if (first === 0) this.times[(slot + Slot.started) / 2] = TIME_ORIGIN + now();
    run(launch, first, Math.min(launch.unitsPerChunk, launch.units - first));
    if (Atomics.sub(this.words, slot + Slot.unfinishedChunks, 1) === 1) {
      this.times[(slot + Slot.ended) / 2] = TIME_ORIGIN + now();
      Atomics.store(this.words, Header.cursor, cursorAt(number + 1));
      this.launchEnded.ring();
      if (this.available === 'long') this.workArrived.ring();
    }
    return true;
  }

  /** Stops the ring for good. Only the first trap is kept. */
  recordTrap(trap: Trap): void {
    if (Atomics.compareExchange(this.words, Header.state, State.running, State.recordingTrap) !== State.running) return;
    const text = encodeText(JSON.stringify({ ...trap, message: trap.message.slice(0, 400) }));
    this.trapText.set(text);
    this.words[Header.trapBytes] = text.length;
    Atomics.store(this.words, Header.state, State.trapped);
    this.launchEnded.ring();
  }

  /** It happened in the first launch that has not ended. */
  get trap(): Trap | undefined {
    if (this.word(Header.state) !== State.trapped) return undefined;
    return JSON.parse(decodeText(this.trapText.subarray(0, this.word(Header.trapBytes)))) as Trap;
  }

  private canClaim(cursor: number): boolean {
    const number = cursor >>> CHUNK_BITS;
    return (
      cursorAt(number) !== this.word(Header.published) &&
      (cursor & MAXIMUM_CHUNKS) < this.word(slotOf(number) + Slot.chunks) &&
      this.word(Header.state) === State.running
    );
  }

  private launchIn(slot: number): RingLaunch {
    const field = (offset: number): number => this.words[slot + offset] ?? 0;
    return {
      kernel: field(Slot.kernel),
      record: field(Slot.record),
      workspaces: field(Slot.workspaces),
      workspaceStride: field(Slot.workspaceStride),
      units: field(Slot.units),
      unitsPerChunk: field(Slot.unitsPerChunk),
      isBrief: field(Slot.isBrief) === 1,
      pages: field(Slot.pages),
    };
  }

  private word(index: number): number {
    return Atomics.load(this.words, index);
  }
}

function slotOf(number: number): number {
  return Header.words + (number % RING_SLOTS) * Slot.words;
}
