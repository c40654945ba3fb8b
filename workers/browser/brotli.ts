import initialize, { BrotliStreamResultCode, DecompressStream } from 'brotli-dec-wasm/web';
import decoderUrl from 'brotli-dec-wasm/web/bg.wasm?url';

const OUTPUT_CHUNK_BYTES = 4 << 20;

/** Not every browser's `DecompressionStream` knows Brotli. */
export async function loadBrotli(): Promise<() => TransformStream<Uint8Array, Uint8Array>> {
  // As bytes, since a host may not know the type of a .wasm file.
  await initialize({ module_or_path: await (await fetch(decoderUrl)).arrayBuffer() });
  return decompressor;
}

function decompressor(): TransformStream<Uint8Array, Uint8Array> {
  const decoder = new DecompressStream();
  let state = BrotliStreamResultCode.NeedsMoreInput;
  return new TransformStream({
    transform(chunk, controller) {
      let rest = chunk;
      do {
        const result = decoder.decompress(rest, OUTPUT_CHUNK_BYTES);
        controller.enqueue(result.buf);
        rest = rest.subarray(result.input_offset);
        state = result.code;
        result.free();
      } while (state === BrotliStreamResultCode.NeedsMoreOutput);
    },
    flush() {
      decoder.free();
      if (state !== BrotliStreamResultCode.ResultSuccess) throw new Error('a download was cut short');
    },
  });
}
