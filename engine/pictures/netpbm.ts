/** PBM, PGM and PPM, as text (P1 to P3) and in binary (P4 to P6). No browser shows them. */
import { errorAt } from '../diagnostic.ts';

export interface Picture {
  readonly width: number;
  readonly height: number;
  readonly rgba: Uint8ClampedArray<ArrayBuffer>;
  /** What is wrong with the samples. The rest of the picture helps to find the cause, so it is kept. */
  readonly flaw?: string;
}

export const MAX_PIXELS = 4096 * 4096;
const MAX_SIDE = 16_384;
const [LINE_FEED, CARRIAGE_RETURN, SPACE, HASH, ZERO] = [10, 13, 32, 35, 48];

/** Throws a DiagnosticError if the header is not valid. */
export function decodeNetpbm(bytes: Uint8Array): Picture {
  const kind = (bytes[1] ?? 0) - ZERO;
  const isBitmap = kind % 3 === 1;
  const channels = kind % 3 === 0 ? 3 : 1;
  const reader = new NumberReader(bytes, 2);
  const width = reader.headerField('width', MAX_SIDE);
  const height = reader.headerField('height', MAX_SIDE);
  const maximum = isBitmap ? 1 : reader.headerField('maximum value', 65_535);
  const pixels = width * height;
  if (pixels > MAX_PIXELS) throw errorAt('picture', `it has ${pixels} pixels, and the limit is ${MAX_PIXELS}`);

  const samples = bytes.subarray(reader.position + 1);
  let sampleAt: (index: number) => number | undefined;
  if (kind <= 3) sampleAt = () => reader.next(isBitmap ? 1 : Infinity);
  else if (isBitmap) sampleAt = (index) => packedBit(samples, width, index);
  else sampleAt = (index) => (maximum < 256 ? samples[index] : bigEndianPair(samples, index));

  const rgba = new Uint8ClampedArray(pixels * 4);
  let flaw: string | undefined;
  for (let index = 0; index < pixels * channels; index++) {
    const pixel = Math.floor(index / channels);
    const sample = sampleAt(index);
    if (sample === undefined) return { width, height, rgba, flaw: `only ${pixel} of its ${pixels} pixels can be read` };
    if (sample > maximum) flaw ??= `it has the value ${sample}, above its maximum of ${maximum}`;
    const level = isBitmap ? 255 * (1 - sample) : (255 * sample) / maximum;
    if (channels === 3) rgba[4 * pixel + (index % 3)] = level;
    else rgba[4 * pixel] = rgba[4 * pixel + 1] = rgba[4 * pixel + 2] = level;
    rgba[4 * pixel + 3] = 255;
  }
  return { width, height, rgba, flaw };
}

/** Each row starts on a byte. */
function packedBit(samples: Uint8Array, width: number, index: number): number | undefined {
  const column = index % width;
  const byte = samples[Math.floor(index / width) * Math.ceil(width / 8) + (column >> 3)];
  return byte === undefined ? undefined : (byte >> (7 - (column & 7))) & 1;
}

function bigEndianPair(samples: Uint8Array, index: number): number | undefined {
  const low = samples[2 * index + 1];
  return low === undefined ? undefined : 256 * (samples[2 * index] ?? 0) + low;
}

class NumberReader {
  constructor(
    private readonly bytes: Uint8Array,
    public position: number,
  ) {}

  headerField(what: string, limit: number): number {
    const value = this.next(Infinity);
    if (value === undefined) throw errorAt('picture', `its header has no ${what}`);
    if (value < 1 || value > limit) throw errorAt('picture', `its ${what} is ${value}, and must be from 1 to ${limit}`);
    return value;
  }

  next(maxDigits: number): number | undefined {
    this.skipBlanks();
    let value: number | undefined;
    for (let digits = 0; digits < maxDigits; digits++, this.position++) {
      const digit = (this.bytes[this.position] ?? 0) - ZERO;
      if (digit < 0 || digit > 9) break;
      value = 10 * (value ?? 0) + digit;
    }
    return value;
  }

  private skipBlanks(): void {
    for (let inComment = false; ; this.position++) {
      const byte = this.bytes[this.position];
      if (byte === HASH) inComment = true;
      else if (byte === LINE_FEED || byte === CARRIAGE_RETURN) inComment = false;
      else if (byte === undefined || (!inComment && byte > SPACE)) return;
    }
  }
}
