import { concatBytes } from '../../engine/formats/bytes.ts';
import { EventDecoder } from '../../engine/process/channels/event-stream.ts';
import type { Pipe } from '../../engine/process/channels/pipe.ts';
import type { RunEvent } from '../../engine/runtime/events.ts';

/** The rest between batches, which leaves a page time to draw and to notice Stop. */
const REST_MS = 16;

/** Hands a run's events on in batches, whether they come through a pipe or as messages. */
export class EventReceiver {
  private readonly decoder = new EventDecoder();
  private posted: Uint8Array[] = [];
  private timer = setTimeout(() => this.tick(), REST_MS);

  constructor(
    private readonly pipe: Pipe | undefined,
    private readonly batchBytes: number,
    private readonly onEvent: (event: RunEvent) => void,
    private readonly readerIsBehind?: () => boolean,
  ) {}

  receive(bytes: Uint8Array): void {
    this.posted.push(bytes);
  }

  /** Hands on the last of them. */
  finish(): void {
    clearTimeout(this.timer);
    this.deliver(Infinity);
  }

  private tick(): void {
    let restMs = REST_MS;
    try {
      if (this.readerIsBehind?.()) return;
      const { bytes, events } = this.deliver(this.batchBytes);
      // A backlog with no text in it leaves nothing to draw.
      if (bytes >= this.batchBytes && !events.some(({ kind }) => kind === 'output')) restMs = 0;
    } finally {
      this.timer = setTimeout(() => this.tick(), restMs);
    }
  }

  private deliver(limit: number): { bytes: number; events: RunEvent[] } {
    const bytes = this.pipe?.readAvailable(limit) ?? concatBytes(this.posted);
    this.posted = [];
    const events = this.decoder.push(bytes);
    for (const event of events) this.onEvent(event);
    return { bytes: bytes.length, events };
  }
}
