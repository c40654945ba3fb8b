/** The first section of a compressed block: the bytes that repeat no earlier ones. */
import type { ByteReader } from '../bytes.ts';
import { BackwardBits, highestBit } from './bits.ts';
import { FseTable } from './fse.ts';

const WHAT = "a zstd block's literals";
const Kind = { raw: 0, repeated: 1, coded: 2 } as const;
const LONGEST_CODE = 11;
const MOST_WEIGHTS = 255;

/** For each value of the next `bits` bits, the symbol whose code they start with, and that code's length. */
interface HuffmanTable {
  readonly bits: number;
  readonly symbols: Uint8Array;
  readonly lengths: Uint8Array;
}

export class LiteralReader {
  /** A block may use the last one's. */
  private table?: HuffmanTable;

  read(block: ByteReader, room: number): Uint8Array {
    const first = block.from(0, WHAT).integer(1, WHAT);
    const [kind, format] = [first & 3, (first >> 2) & 3];
    const isCoded = kind >= Kind.coded;
    const headerBytes = isCoded ? Math.max(format + 2, 3) : format & 1 ? (format + 3) / 2 : 1;
    const sizes = Math.floor(block.integer(headerBytes, WHAT) / (headerBytes === 1 ? 8 : 16));
    // The coded size follows the decoded one, and has as many bits.
    const span = isCoded ? 2 ** (4 * headerBytes - 2) : Infinity;
    const size = sizes % span;
    if (size > room) throw block.damaged(`${WHAT} do not fit in its data`, 0);
    if (kind === Kind.raw) return block.part(size, WHAT).bytes;
    const literals = new Uint8Array(size);
    if (kind === Kind.repeated) return literals.fill(block.integer(1, WHAT));

    const coded = block.part(Math.floor(sizes / span), WHAT);
    const table = (this.table = kind === Kind.coded ? readHuffmanTable(coded) : this.table);
    if (!table) throw block.damaged(`${WHAT} have no table`, 0);
    const lengths = format === 0 ? [] : [0, 1, 2].map(() => coded.integer(2, WHAT));
    const streams = [...lengths.map((length) => coded.part(length, WHAT)), coded.part(coded.remaining, WHAT)];
    const share = Math.ceil(size / streams.length);
    streams.forEach((stream, index) => decode(stream, table, literals.subarray(index * share, (index + 1) * share)));
    return literals;
  }
}

function decode(reader: ByteReader, { bits, symbols, lengths }: HuffmanTable, output: Uint8Array): void {
  const stream = new BackwardBits(reader);
  for (let at = 0; at < output.length; at++) {
    const code = stream.peek(bits);
    output[at] = symbols[code] ?? 0;
    stream.left -= lengths[code] ?? 0;
  }
  stream.requireEnd();
}

/** A symbol of weight `w` takes `2 ** (w - 1)` entries, and the last one's weight is whatever fills the table. */
function readHuffmanTable(reader: ByteReader): HuffmanTable {
  const weights = readWeights(reader);
  const total = weights.reduce((sum, weight) => sum + ((1 << weight) >> 1), 0);
  const bits = highestBit(total) + 1;
  const lastWeight = Math.log2(2 ** bits - total) + 1;
  if (total === 0 || bits > LONGEST_CODE || !Number.isInteger(lastWeight) || weights.length > MOST_WEIGHTS)
    throw reader.damaged('a zstd table does not add up', 0);
  const table = { bits, symbols: new Uint8Array(1 << bits), lengths: new Uint8Array(1 << bits) };
  let start = 0;
  for (const [symbol, weight] of [...[...weights, lastWeight].entries()].sort((a, b) => a[1] - b[1])) {
    const end = start + ((1 << weight) >> 1);
    table.symbols.fill(symbol, start, end);
    table.lengths.fill(bits + 1 - weight, start, end);
    start = end;
  }
  return table;
}

function readWeights(reader: ByteReader): number[] {
  const header = reader.integer(1, WHAT);
  if (header >= 128) {
    const count = header - 127;
    return [...reader.part(Math.ceil(count / 2), WHAT).bytes].flatMap((byte) => [byte >> 4, byte & 15]).slice(0, count);
  }
  const coded = reader.part(header, WHAT);
  const table = FseTable.read(coded, 6, LONGEST_CODE + 1);
  const stream = new BackwardBits(coded.part(coded.remaining, WHAT));
  const weights: number[] = [];
  // Two states take turns until the bits run out, which they never do if a state needs none.
  let [state, other] = [stream.read(table.log), stream.read(table.log)];
  for (; stream.left >= 0 && weights.length < MOST_WEIGHTS; [state, other] = [other, table.after(state, stream)])
    weights.push(table.symbolOf(state));
  return [...weights, table.symbolOf(state)];
}
