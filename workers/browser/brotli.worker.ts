import initialize, { BrotliStreamResultCode, DecompressStream } from 'brotli-dec-wasm/web';
import decoderUrl from 'brotli-dec-wasm/web/bg.wasm?url';
import { expose, transfer } from 'comlink';
import type { BrotliService } from './brotli.ts';

const OUTPUT_CHUNK_BYTES = 4 << 20;

// As bytes, since a host may not know the type of a .wasm file.
const initialized = fetch(decoderUrl).then(async (response) =>
  initialize({ module_or_path: await response.arrayBuffer() }),
);
const decoders = new Map<number, DecompressStream>();

const service: BrotliService = {
  async decode(stream, input) {
    await initialized;
    const decoder = decoders.get(stream) ?? new DecompressStream();
    decoders.set(stream, decoder);
    const chunks: Uint8Array[] = [];
    let state = BrotliStreamResultCode.NeedsMoreOutput;
    for (let rest = input; state === BrotliStreamResultCode.NeedsMoreOutput;) {
      const result = decoder.decompress(rest, OUTPUT_CHUNK_BYTES);
      chunks.push(result.buf);
      rest = rest.subarray(result.input_offset);
      state = result.code;
      result.free();
    }
    const isWhole = state === BrotliStreamResultCode.ResultSuccess;
    if (isWhole) decoder.free();
    return transfer(
      { chunks, isWhole },
      chunks.map(({ buffer }) => buffer as ArrayBuffer),
    );
  },
};

expose(service);
