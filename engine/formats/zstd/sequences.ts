/** The second section of a compressed block: steps that each copy some literals, and then repeat earlier output. */
import type { ByteReader } from '../bytes.ts';
import { BackwardBits } from './bits.ts';
import { FseTable } from './fse.ts';

const WHAT = "a zstd block's sequences";
const Mode = { usual: 0, constant: 1, own: 2 } as const;

/** A symbol stands for a range of values, and says how many more bits choose among them. */
interface Code {
  readonly extraBits: readonly number[];
  readonly bases: readonly number[];
  readonly usualTable: FseTable;
  readonly mostLog: number;
}

const times = (count: number, value: number): number[] => Array<number>(count).fill(value);
const range = (first: number, last: number): number[] => times(last - first + 1, first).map((value, at) => value + at);

function code(least: number, extraBits: readonly number[], mostLog: number, usualCounts: readonly number[]): Code {
  let next = least;
  const bases = extraBits.map((bits) => (next += 2 ** bits) - 2 ** bits);
  const log = Math.log2(usualCounts.reduce((sum, count) => sum + Math.abs(count), 0));
  return { extraBits, bases, mostLog, usualTable: new FseTable(usualCounts, log) };
}

const SHORT_RANGES = [1, 1, 1, 1, 2, 2, 3, 3, 4];
const LITERAL_COUNTS = [4, 3, ...times(11, 2), 1, 1, 1, ...times(9, 2), 3, 2, ...times(5, 1), ...times(4, -1)];
const MATCH_COUNTS = [1, 4, 3, ...times(6, 2), ...times(37, 1), ...times(7, -1)];
const LITERAL_LENGTHS = code(0, [...times(16, 0), ...SHORT_RANGES, ...range(6, 16)], 9, LITERAL_COUNTS);
const MATCH_LENGTHS = code(3, [...times(32, 0), ...SHORT_RANGES, 4, 5, ...range(7, 16)], 9, MATCH_COUNTS);
const OFFSETS = code(1, range(0, 31), 8, [...times(6, 1), 2, 2, 2, ...times(15, 1), ...times(5, -1)]);

/** One of the three numbers of a sequence. A block may use the last one's table. */
class Field {
  private table?: FseTable;
  private state = 0;

  constructor(private readonly code: Code) {}

  readTable(block: ByteReader, mode: number): void {
    const { usualTable, mostLog, bases } = this.code;
    if (mode === Mode.usual) this.table = usualTable;
    else if (mode === Mode.own) this.table = FseTable.read(block, mostLog, bases.length);
    else if (mode === Mode.constant) {
      const symbol = block.integer(1, WHAT);
      this.table = symbol < bases.length ? new FseTable([...times(symbol, 0), 1], 0) : undefined;
    }
    if (!this.table) throw block.damaged(`${WHAT} have no table`);
  }

  start(stream: BackwardBits): void {
    this.state = stream.read(this.table?.log ?? 0);
  }

  value(stream: BackwardBits): number {
    const symbol = this.table?.symbolOf(this.state) ?? 0;
    return (this.code.bases[symbol] ?? 0) + stream.read(this.code.extraBits[symbol] ?? 0);
  }

  advance(stream: BackwardBits): void {
    this.state = this.table?.after(this.state, stream) ?? 0;
  }
}

export class SequenceReader {
  private readonly literalLength = new Field(LITERAL_LENGTHS);
  private readonly offset = new Field(OFFSETS);
  private readonly matchLength = new Field(MATCH_LENGTHS);
  /** The latest first. */
  private readonly distances = [1, 4, 8];

  read(block: ByteReader, onSequence: (literals: number, distance: number, length: number) => void): void {
    let count = block.integer(1, WHAT);
    if (count === 0) return;
    if (count === 255) count = 0x7f00 + block.integer(2, WHAT);
    else if (count >= 128) count = ((count - 128) << 8) + block.integer(1, WHAT);
    const { literalLength, offset, matchLength } = this;
    const fields = [literalLength, offset, matchLength];
    const modes = block.integer(1, WHAT);
    fields.forEach((field, index) => field.readTable(block, (modes >> (6 - 2 * index)) & 3));
    const stream = new BackwardBits(block.part(block.remaining, WHAT));
    for (const field of fields) field.start(stream);
    while (count-- > 0) {
      const offsetValue = offset.value(stream);
      const length = matchLength.value(stream);
      const literals = literalLength.value(stream);
      onSequence(literals, this.distanceOf(offsetValue, literals), length);
      if (count === 0) break;
      literalLength.advance(stream);
      matchLength.advance(stream);
      offset.advance(stream);
    }
    stream.requireEnd();
  }

  /** The first three values name recent distances. With no literals between, the latest would be pointless. */
  private distanceOf(value: number, literals: number): number {
    const { distances } = this;
    const recent = value > 3 ? 3 : value - Math.sign(literals);
    const distance = value > 3 ? value - 3 : (distances[recent] ?? (distances[0] ?? 0) - 1);
    for (let at = Math.min(recent, 2); at > 0; at--) distances[at] = distances[at - 1] ?? 0;
    return (distances[0] = distance);
  }
}
