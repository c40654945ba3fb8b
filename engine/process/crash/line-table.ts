/** Reads a module's DWARF 4 line table, which knows the user's lines alone. */
import type { SourceLocation } from '../../diagnostic.ts';
import { ByteReader, findSection } from '../wasm-binary.ts';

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
  const codeStart = findSection(module, 'code')?.position ?? 0;
  const section = findSection(module, '.debug_line');
  const stretches: Stretch[] = [];
  while (section && !section.atEnd) readUnit(new ByteReader(section.take(section.littleEndian(4))), stretches);
  return (offset) =>
    stretches.find(({ start, end }) => start <= offset - codeStart && offset - codeStart < end)?.location;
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
  reader.take(3);
  const lineBase = (reader.byte() << 24) >> 24;
  const lineRange = reader.byte();
  const operandCounts = reader.take(reader.byte() - 1);
  const directories = [''];
  for (let name = reader.cString(); name !== ''; name = reader.cString()) directories.push(`${name}/`);
  const files: string[] = [];
  for (let name = reader.cString(); name !== ''; name = reader.cString()) {
    const directory = directories[reader.unsignedLeb()] ?? '';
    files.push(name.startsWith('/') ? name : directory + name);
    // Its modification time and size.
    reader.unsignedLeb();
    reader.unsignedLeb();
  }
  return { lineBase, lineRange, operandCounts, files };
}

function readUnit(reader: ByteReader, stretches: Stretch[]): void {
  if (reader.littleEndian(2) !== 4) return;
  const { lineBase, lineRange, operandCounts, files } = readHeader(new ByteReader(reader.take(reader.littleEndian(4))));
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

  while (!reader.atEnd) {
    const opcode = reader.byte();
    if (opcode >= firstSpecial) {
      state.address += Math.floor((opcode - firstSpecial) / lineRange);
      state.line += lineBase + ((opcode - firstSpecial) % lineRange);
      addRow();
    } else if (opcode === Opcode.extended) {
      const operation = new ByteReader(reader.take(reader.unsignedLeb()));
      const extended = operation.byte();
      // The linker gives code that it dropped an address near 2^32, which no offset reaches.
      if (extended === ExtendedOpcode.setAddress) state.address = operation.littleEndian(4);
      if (extended === ExtendedOpcode.endSequence) {
        addRow();
        row = undefined;
        state = { ...initial };
      }
    } else if (opcode === Opcode.copy) addRow();
    else if (opcode === Opcode.advanceAddress) state.address += reader.unsignedLeb();
    else if (opcode === Opcode.advanceLine) state.line += reader.signedLeb();
    else if (opcode === Opcode.setFile) state.file = reader.unsignedLeb();
    else if (opcode === Opcode.setColumn) state.column = reader.unsignedLeb();
    else if (opcode === Opcode.addConstantToAddress) state.address += Math.floor((255 - firstSpecial) / lineRange);
    else if (opcode === Opcode.addFixedToAddress) state.address += reader.littleEndian(2);
    else for (let count = operandCounts[opcode - 1] ?? 0; count > 0; count--) reader.unsignedLeb();
  }
}
