import { deflateSync, Inflate } from 'fflate';
import { concatBytes, encodeText } from '../formats/bytes.ts';
import { DICTIONARY } from './dictionary.ts';
import { LinkError, mangledLink, oversizedLink } from './link-error.ts';

export const MAX_CONTENT_BYTES = 16 << 20;
/** Deflate expands by at most 1,032 times, so the limit is never passed by more than a few MiB. */
const STEP_BYTES = 4096;

const dictionary = encodeText(DICTIONARY);

export function compress(content: Uint8Array): Uint8Array {
  checkSize(content.length);
  return deflateSync(content, { level: 9, mem: 8, dictionary });
}

export function decompress(compressed: Uint8Array): Uint8Array {
  const parts: Uint8Array[] = [];
  let size = 0;
  const inflate = new Inflate({ dictionary }, (part) => {
    size += part.length;
    checkSize(size);
    parts.push(part);
  });
  try {
    for (let start = 0; start < compressed.length; start += STEP_BYTES) {
      inflate.push(compressed.subarray(start, start + STEP_BYTES), start + STEP_BYTES >= compressed.length);
    }
  } catch (error) {
    throw error instanceof LinkError ? error : mangledLink('it does not decompress');
  }
  return concatBytes(parts);
}

function checkSize(bytes: number): void {
  if (bytes > MAX_CONTENT_BYTES) throw oversizedLink(`it holds more than ${MAX_CONTENT_BYTES >> 20} MiB`);
}
