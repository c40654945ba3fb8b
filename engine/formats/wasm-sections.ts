import { type ByteReader, concatBytes, encodeText } from './bytes.ts';
import { FORMATS } from './signatures.ts';

const WASM_MAGIC = FORMATS.wasm.magic;
export const WASM_HEADER = encodeText(`${WASM_MAGIC}\x01\0\0\0`);

export interface WasmSection {
  readonly id: number;
  /** Only a custom section has one. */
  readonly name?: string;
  /** Where the section starts and ends in the module, its header included. */
  readonly start: number;
  readonly end: number;
  /** What follows the header and the name. */
  readonly contents: ByteReader;
}

export function readSections(module: ByteReader): WasmSection[] {
  return [...sectionsOf(module)];
}

export function* sectionsOf(module: ByteReader): Generator<WasmSection> {
  const reader = module.partAt(0, module.bytes.length, 'the module');
  if (reader.text(4, 'the header') !== WASM_MAGIC) throw reader.damaged('this is not a WebAssembly module', 0);
  if (reader.integer(4, 'the header') !== 1) throw reader.damaged('the WebAssembly version is not 1', 4);
  while (reader.remaining > 0) {
    const start = reader.position;
    const id = reader.integer(1, 'a section id');
    const contents = reader.part(reader.varint('a section size'), 'a section');
    yield { id, ...(id === 0 && { name: readName(contents) }), start, end: reader.position, contents };
  }
}

export function readName(reader: ByteReader): string {
  return reader.text(reader.varint('the length of a name'), 'a name');
}

export function customSection(name: string, contents: Uint8Array): Uint8Array {
  const nameBytes = encodeText(name);
  const label = concatBytes([varint(nameBytes.length), nameBytes]);
  return concatBytes([Uint8Array.of(0), varint(label.length + contents.length), label, contents]);
}

function varint(value: number): Uint8Array {
  const bytes: number[] = [];
  let rest = value;
  for (; rest >= 0x80; rest >>>= 7) bytes.push((rest & 0x7f) | 0x80);
  return Uint8Array.of(...bytes, rest);
}
