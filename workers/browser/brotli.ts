import { WorkerClient } from '../worker-client.ts';
import { handleOf } from './worker-handle.ts';

export interface BrotliService {
  /** Takes the next piece of one of several streams. */
  decode(stream: number, input: Uint8Array): Promise<{ chunks: Uint8Array[]; isWhole: boolean }>;
}

/**
 * Not every browser's `DecompressionStream` knows Brotli. The decoder has a worker of its own, whose end is the only way
 * to get its memory back.
 */
export class Brotli {
  private readonly thread = new WorkerClient<BrotliService>(
    handleOf(new Worker(new URL('./brotli.worker.ts', import.meta.url), { type: 'module' }), 'the decompressor'),
  );
  private streams = 0;

  decompressor(): TransformStream<Uint8Array, Uint8Array> {
    const stream = this.streams++;
    let hasEnded = false;
    return new TransformStream({
      transform: async (input, controller) => {
        const { chunks, isWhole } = await this.thread.call((service) => service.decode(stream, input));
        for (const chunk of chunks) controller.enqueue(chunk);
        hasEnded = isWhole;
      },
      flush() {
        if (!hasEnded) throw new Error('a download was cut short');
      },
    });
  }

  close(): void {
    void this.thread.terminate(new Error('the decompressor was closed'));
  }
}
