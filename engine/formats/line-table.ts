/** Reads a module's DWARF 4 line table, which knows the user's lines alone. */
import type { SourceLocation } from '../diagnostic.ts';
import { present } from '../expect.ts';
import { ByteReader, decodeText } from './bytes.ts';
import { readSections } from './wasm-sections.ts';

const CODE_SECTION = 10;
const WHAT = 'the line table';
const Opcode = {
  extended: 0,
  copy: 1,
  advanceAddress: 2,
  advanceLine: 3,
  setFile: 4,
  setColumn: 5,
  addConstantToAddress: 8,
  addFixedToAddress: 9,
} as const;
const ExtendedOpcode = { endSequence: 1, setAddress: 2 } as const;

interface Stretch {
  readonly start: number;
  readonly end: number;
  readonly location: SourceLocation;
}

/** Gives the line of the instruction at an offset in the module. */
export function readLineTable(module: Uint8Array): (offset: number) => SourceLocation | undefined {
  const sections = readSections(new ByteReader(module, 'the executable'));
  const code = sections.find(({ id }) => id === CODE_SECTION);
  const codeStart = code ? code.end - code.contents.remaining : 0;
  const table = sections.find(({ name }) => name === '.debug_line')?.contents;
  const stretches: Stretch[] = [];
  while (table && table.remaining > 0) readUnit(table.part(table.integer(4, WHAT), WHAT), stretches);
  const ordered = stretches.filter(({ start, end }) => start < end).sort((a, b) => a.start - b.start);
  return (offset) => stretchAt(ordered, offset - codeStart)?.location;
}

function stretchAt(ordered: readonly Stretch[], address: number): Stretch | undefined {
  for (let [low, high] = [0, ordered.length]; low < high;) {
    const middle = (low + high) >>> 1;
    const stretch = present(ordered[middle]);
    if (address < stretch.start) high = middle;
    else if (address >= stretch.end) low = middle + 1;
    else return stretch;
  }
  return undefined;
}

interface UnitHeader {
  readonly lineBase: number;
  readonly lineRange: number;
  /** For each standard opcode, from 1. Higher opcodes are special. */
  readonly operandCounts: Uint8Array;
  readonly files: readonly string[];
}

function readHeader(reader: ByteReader): UnitHeader {
  // The instruction length, the operations in an instruction and the default of is_stmt never vary for wasm.
  reader.part(3, WHAT);
  const lineBase = (reader.integer(1, WHAT) << 24) >> 24;
  const lineRange = reader.integer(1, WHAT);
  const operandCounts = reader.part(reader.integer(1, WHAT) - 1, WHAT).bytes;
  const directories = [''];
  for (let name = readString(reader); name !== ''; name = readString(reader)) directories.push(`${name}/`);
  const files: string[] = [];
  for (let name = readString(reader); name !== ''; name = readString(reader)) {
    const directory = directories[reader.varint(WHAT)] ?? '';
    files.push(name.startsWith('/') ? name : directory + name);
    // Its modification time and size.
    reader.varint(WHAT);
    reader.varint(WHAT);
  }
  return { lineBase, lineRange, operandCounts, files };
}

function readUnit(reader: ByteReader, stretches: Stretch[]): void {
  if (reader.integer(2, WHAT) !== 4) return;
  const { lineBase, lineRange, operandCounts, files } = readHeader(reader.part(reader.integer(4, WHAT), WHAT));
  const firstSpecial = operandCounts.length + 1;
  const initial = { address: 0, file: 1, line: 1, column: 0 };
  let state = { ...initial };
  let row: typeof state | undefined;
  const addRow = (): void => {
    const file = row && files[row.file - 1];
    if (row && file !== undefined && row.line > 0) {
      const location = { file, line: row.line, column: Math.max(row.column, 1) };
      stretches.push({ start: row.address, end: state.address, location });
    }
    row = { ...state };
  };

  while (reader.remaining > 0) {
    const opcode = reader.integer(1, WHAT);
    if (opcode >= firstSpecial) {
      state.address += Math.floor((opcode - firstSpecial) / lineRange);
      state.line += lineBase + ((opcode - firstSpecial) % lineRange);
      addRow();
    } else if (opcode === Opcode.extended) {
      const operation = reader.part(reader.varint(WHAT), WHAT);
      const extended = operation.integer(1, WHAT);
      // The linker gives code that it dropped an address near 2^32, which no offset reaches.
      if (extended === ExtendedOpcode.setAddress) state.address = operation.integer(4, WHAT);
      if (extended === ExtendedOpcode.endSequence) {
        addRow();
        row = undefined;
        state = { ...initial };
      }
    } else if (opcode === Opcode.copy) addRow();
    else if (opcode === Opcode.advanceAddress) state.address += reader.varint(WHAT);
    else if (opcode === Opcode.advanceLine) state.line += readSigned(reader);
    else if (opcode === Opcode.setFile) state.file = reader.varint(WHAT);
    else if (opcode === Opcode.setColumn) state.column = reader.varint(WHAT);
    else if (opcode === Opcode.addConstantToAddress) state.address += Math.floor((255 - firstSpecial) / lineRange);
    else if (opcode === Opcode.addFixedToAddress) state.address += reader.integer(2, WHAT);
    else for (let count = operandCounts[opcode - 1] ?? 0; count > 0; count--) reader.varint(WHAT);
  }
}

function readSigned(reader: ByteReader): number {
  const start = reader.position;
  const value = reader.varint(WHAT);
  const range = 128 ** (reader.position - start);
  return value >= range / 2 ? value - range : value;
}

function readString(reader: ByteReader): string {
  const start = reader.position;
  while (reader.integer(1, WHAT) !== 0);
  return decodeText(reader.bytes.subarray(start, reader.position - 1));
}
