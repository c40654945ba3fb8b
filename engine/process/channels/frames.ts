/** Cuts a stream of bytes into messages. A frame is a tag byte, a 32-bit length and that many bytes. */
import { concatBytes, decodeText, encodeText } from '../../formats/bytes.ts';

export const FRAME_HEADER_BYTES = 5;
export const JSON_TAG = 0;

export interface Frame {
  readonly tag: number;
  readonly payload: Uint8Array;
}

export function encodeFrame(tag: number, payload: Uint8Array): Uint8Array {
  const frame = new Uint8Array(FRAME_HEADER_BYTES + payload.length);
  frame.set(payload, FRAME_HEADER_BYTES);
  return withHeader(tag, frame);
}

function withHeader(tag: number, frame: Uint8Array): Uint8Array {
  const length = frame.length - FRAME_HEADER_BYTES;
  frame[0] = tag;
  for (let index = 0; index < 4; index++) frame[1 + index] = length >>> (8 * index);
  return frame;
}

export function encodeJsonFrame(value: unknown, tag = JSON_TAG): Uint8Array {
  return encodeFrame(tag, encodeText(JSON.stringify(value)));
}

const encoder = new TextEncoder();
const scratch = new Uint8Array(1 << 12);
const scratchPayload = scratch.subarray(FRAME_HEADER_BYTES);

/** Spares a short frame a buffer of its own, which is most of its cost. The next call may overwrite it. */
export function borrowJsonFrame(value: unknown): Uint8Array {
  const text = JSON.stringify(value);
  const { read, written } = encoder.encodeInto(text, scratchPayload);
  if (read < text.length) return encodeFrame(JSON_TAG, encodeText(text));
  return withHeader(JSON_TAG, scratch.subarray(0, FRAME_HEADER_BYTES + written));
}

export function decodeJson({ payload }: Frame): unknown {
  return JSON.parse(decodeText(payload));
}

export class FrameReader {
  private unfinished: Uint8Array = new Uint8Array();

  /** Gives the frames that these bytes complete. */
  push(more: Uint8Array): Frame[] {
    if (more.length === 0) return [];
    const bytes = concatBytes([this.unfinished, more]);
    const view = new DataView(bytes.buffer);
    const frames: Frame[] = [];
    let start = 0;
    while (start + FRAME_HEADER_BYTES <= bytes.length) {
      const end = start + FRAME_HEADER_BYTES + view.getUint32(start + 1, true);
      if (end > bytes.length) break;
      frames.push({ tag: view.getUint8(start), payload: bytes.subarray(start + FRAME_HEADER_BYTES, end) });
      start = end;
    }
    this.unfinished = bytes.subarray(start);
    return frames;
  }
}
