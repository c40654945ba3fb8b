/** Cuts a stream of bytes into messages. A frame is a tag byte, a 32-bit length and that many bytes. */
import { concatBytes, decodeText, encodeText } from '../../formats/bytes.ts';

const HEADER_BYTES = 5;
export const JSON_TAG = 0;

export interface Frame {
  readonly tag: number;
  readonly payload: Uint8Array;
}

export function encodeFrame(tag: number, payload: Uint8Array): Uint8Array {
  const { length } = payload;
  const frame = new Uint8Array(HEADER_BYTES + length);
  frame[0] = tag;
  for (let index = 0; index < 4; index++) frame[1 + index] = length >>> (8 * index);
  frame.set(payload, HEADER_BYTES);
  return frame;
}

export function encodeJsonFrame(value: unknown): Uint8Array {
  return encodeFrame(JSON_TAG, encodeText(JSON.stringify(value)));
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
    while (start + HEADER_BYTES <= bytes.length) {
      const end = start + HEADER_BYTES + view.getUint32(start + 1, true);
      if (end > bytes.length) break;
      frames.push({ tag: view.getUint8(start), payload: bytes.subarray(start + HEADER_BYTES, end) });
      start = end;
    }
    this.unfinished = bytes.subarray(start);
    return frames;
  }
}
