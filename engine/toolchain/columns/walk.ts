/**
 * A precompiled header is an LLVM bitstream, whose numbers straddle bytes, so that Brotli cannot even halve it. It ships
 * as columns instead: whole bytes, one column for each kind of record. This walk serves both directions.
 */
import { present } from '../../expect.ts';
import { Encoding, Id, TOP_LEVEL_ID_BITS } from '../../formats/bitstream.ts';

/** Copies from bits to columns, or back. Each method gives what it copied. */
export interface Copier {
  readonly isAtEnd: boolean;
  /** Chooses the column of what follows. */
  select(column: number): void;
  /** `place` is the operand's place in its record. */
  fixed(width: number, place: number): number;
  /** Copies at most 30 bits of a number, with `MORE` set if it goes on. Not for chunks of 32 bits. */
  variable(width: number, place: number): number;
  align(): void;
  /** Whether the blob that comes next holds 32-bit numbers. */
  isTable(size: number): boolean;
  bytes(size: number): void;
}

export const MORE = 1 << 30;

/** How many bits of a number with chunks of this width one call of `variable` takes. */
export function bitsAtOnce(width: number): number {
  return 30 - (30 % (width - 1));
}

interface Operand {
  readonly encoding: number;
  readonly value: number;
}

type Abbreviation = readonly Operand[];

/** Ids, codes and abbreviations. */
const STRUCTURE = 0;
const CODES_PER_BLOCK = 1024;
const BLOCK_INFO = 0;
/** A table's entries have 1, 2 or 4 words. */
const TABLE_PERIOD = 4;
const VBR6: Operand = { encoding: Encoding.variable, value: 6 };
const PLAIN_RECORD: Abbreviation = [VBR6, { encoding: Encoding.array, value: 0 }, VBR6];

export class Walk {
  /** By the block that they are for. */
  private readonly sharedAbbreviations = new Map<number, Abbreviation[]>();
  private lastOperand = 0;

  constructor(private readonly copier: Copier) {}

  file(): void {
    const { copier } = this;
    copier.select(STRUCTURE);
    copier.fixed(32, 0);
    while (!copier.isAtEnd) {
      if (copier.fixed(TOP_LEVEL_ID_BITS, 0) !== Id.enterBlock) throw new Error('a precompiled header is damaged');
      this.block();
    }
  }

  private block(): void {
    const { copier, sharedAbbreviations } = this;
    const block = copier.variable(8, 0);
    const idBits = copier.variable(4, 0);
    copier.align();
    copier.fixed(32, 0);
    const abbreviations = [PLAIN_RECORD, ...(sharedAbbreviations.get(block) ?? [])];
    let defined = abbreviations;
    for (let id; (id = copier.fixed(idBits, 0)) !== Id.endBlock;) {
      if (id === Id.enterBlock) this.block();
      else if (id === Id.defineAbbreviation) defined.push(this.abbreviation());
      else {
        const code = this.record(block, present(abbreviations[id - Id.plainRecord]));
        // This record names the block that the next abbreviations are for.
        if (block === BLOCK_INFO && code === 1) sharedAbbreviations.set(this.lastOperand, (defined = []));
        copier.select(STRUCTURE);
      }
    }
    copier.align();
  }

  private abbreviation(): Abbreviation {
    const { copier } = this;
    return Array.from({ length: copier.variable(5, 0) }, () => {
      if (copier.fixed(1, 0) === 1) return { encoding: Encoding.literal, value: this.variable(8, 0) };
      const encoding = copier.fixed(3, 0);
      const hasWidth = encoding === Encoding.fixed || encoding === Encoding.variable;
      return { encoding, value: hasWidth ? copier.variable(5, 0) : 0 };
    });
  }

  /** Gives its code. */
  private record(block: number, operands: Abbreviation): number {
    const { copier } = this;
    const code = this.scalar(present(operands[0]), 0);
    copier.select(1 + block * CODES_PER_BLOCK + code);
    for (let place = 1; place < operands.length; place++) {
      const operand = present(operands[place]);
      if (operand.encoding === Encoding.blob) this.blob();
      else if (operand.encoding !== Encoding.array) this.scalar(operand, place);
      else {
        const element = present(operands[place + 1]);
        for (const end = place + copier.variable(6, 0); place < end; place++)
          this.lastOperand = this.scalar(element, place);
        break;
      }
    }
    return code;
  }

  private scalar({ encoding, value }: Operand, place: number): number {
    if (encoding === Encoding.char6) return this.copier.fixed(6, place);
    if (encoding === Encoding.literal || value === 0) return value;
    return encoding === Encoding.fixed ? this.copier.fixed(value, place) : this.variable(value, place);
  }

  /** Gives the lowest bits alone, which is all that the structure has. */
  private variable(width: number, place: number): number {
    const { copier } = this;
    const lowest = width === 32 ? copier.fixed(width, place) : copier.variable(width, place);
    if (width === 32) for (let chunk = lowest; chunk < 0;) chunk = copier.fixed(width, place);
    else for (let part = lowest; part & MORE;) part = copier.variable(width, place);
    return lowest;
  }

  private blob(): void {
    const { copier } = this;
    const size = copier.variable(6, 0);
    copier.align();
    if (!copier.isTable(size)) copier.bytes(size);
    else for (let word = 0; word < size / 4; word++) copier.fixed(32, 1 + (word % TABLE_PERIOD));
    copier.align();
  }
}
