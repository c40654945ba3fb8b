/** A run's events on their way from the program's thread, as one ordered stream of bytes. */
import { present } from '../../expect.ts';
import { concatBytes } from '../../formats/bytes.ts';
import type { RunEvent } from '../../runtime/events.ts';
import type { SnapshotFacts } from '../../runtime/schedule/snapshot.ts';
import {
  borrowJsonFrame,
  decodeJson,
  encodeFrame,
  encodeJsonFrame,
  FrameReader,
  JSON_TAG,
  type Frame,
} from './frames.ts';
import { LAUNCH_KIND_TAG, LAUNCH_TAG, LaunchDecoder, LaunchEncoder } from './launch-frames.ts';
import type { Pipe } from './pipe.ts';

const STREAM_TAGS = { stdout: 1, stderr: 2 } as const;
/** Its payload is two frames: the facts, and the bytes. */
const SNAPSHOT_TAG = 3;
/** Longer output is cut up, so that the reader never has to gather much. */
const OUTPUT_FRAME_BYTES = 1 << 15;

export interface EventSink {
  emit(event: RunEvent): void;
  /** Sends what it has held back. */
  flush(): void;
}

/** It must not keep the frame that it is given. */
type WriteFrame = (frame: Uint8Array) => void;

function eventEncoder(write: WriteFrame, writeOutput = write): (event: RunEvent) => void {
  const launches = new LaunchEncoder(write);
  return (event) => {
    if (event.kind === 'launch') launches.encode(event.launch);
    else if (event.kind === 'output') {
      for (let start = 0; start < event.bytes.length; start += OUTPUT_FRAME_BYTES) {
        writeOutput(encodeFrame(STREAM_TAGS[event.stream], event.bytes.subarray(start, start + OUTPUT_FRAME_BYTES)));
      }
    } else if (event.kind === 'snapshot') {
      const parts = [encodeJsonFrame(event.facts), encodeFrame(SNAPSHOT_TAG, event.bytes)];
      write(encodeFrame(SNAPSHOT_TAG, concatBytes(parts)));
    } else write(borrowJsonFrame(event));
  };
}

/**
 * It holds nothing back, so even Stop loses nothing. A full pipe blocks the program until the reader catches up. Output
 * blocks it once `outputLimit` bytes are unread, so that a flood of text leaves little to show after Stop.
 */
export function pipeSink(pipe: Pipe, outputLimit?: number): EventSink {
  const emit = eventEncoder(pipe.write.bind(pipe), (frame) => pipe.write(frame, outputLimit));
  return { emit, flush: () => undefined };
}

const Pace = { messageMs: 1, bytesPerMs: 16_000, burstMs: 500 } as const;
const NEWLINE = 10;

/**
 * Without shared memory a busy program cannot hear that the reader is behind, so it keeps to a pace that a page can
 * take. It posts each line while it is within that pace, gathers lines when it is not, and spins if even that is too fast.
 */
export function pacedSink(post: (bytes: Uint8Array) => void): EventSink {
  let held: Uint8Array[] = [];
  let heldBytes = 0;
  let paidUntil = 0;
  const isWithinPace = (): boolean => performance.now() >= paidUntil - Pace.burstMs;
  const flush = (): void => {
    if (heldBytes === 0) return;
    while (!isWithinPace());
    post(concatBytes(held));
    paidUntil = Math.max(paidUntil, performance.now()) + Pace.messageMs + heldBytes / Pace.bytesPerMs;
    held = [];
    heldBytes = 0;
  };
  const hold = (frame: Uint8Array): void => {
    held.push(frame.slice());
    heldBytes += frame.length;
    if (heldBytes >= OUTPUT_FRAME_BYTES) flush();
  };
  const encode = eventEncoder(hold);
  const emit = (event: RunEvent): void => {
    encode(event);
    if ((event.kind !== 'output' || event.bytes.includes(NEWLINE)) && isWithinPace()) flush();
  };
  return { emit, flush };
}

export class EventDecoder {
  private readonly frames = new FrameReader();
  private readonly launches = new LaunchDecoder();

  /** Neighbouring writes to one stream become one event. */
  push(bytes: Uint8Array): RunEvent[] {
    const events: RunEvent[] = [];
    const frames = this.frames.push(bytes);
    let writes: Uint8Array[] = [];
    frames.forEach((frame, index) => {
      if (frame.tag === JSON_TAG) events.push(decodeJson(frame) as RunEvent);
      else if (frame.tag === LAUNCH_KIND_TAG) this.launches.addKind(frame);
      else if (frame.tag === LAUNCH_TAG) events.push({ kind: 'launch', launch: this.launches.decode(frame) });
      else if (frame.tag === SNAPSHOT_TAG) events.push(decodeSnapshot(frame));
      else {
        writes.push(frame.payload);
        if (frames[index + 1]?.tag === frame.tag) return;
        const stream = frame.tag === STREAM_TAGS.stdout ? 'stdout' : 'stderr';
        events.push({ kind: 'output', stream, bytes: concatBytes(writes) });
        writes = [];
      }
    });
    return events;
  }
}

function decodeSnapshot({ payload }: Frame): RunEvent {
  const [facts, contents] = new FrameReader().push(payload);
  return { kind: 'snapshot', facts: decodeJson(present(facts)) as SnapshotFacts, bytes: present(contents).payload };
}
