import { DevToolsNameGenerator, WasmDisassembler } from 'wasmparser/dist/cjs/WasmDis.js';
import { BinaryReader } from 'wasmparser/dist/cjs/WasmParser.js';
import { present } from '../../expect.ts';
import { readLineTable } from '../../formats/line-table.ts';
import type { Listing, ListingLine, PlacedLine } from '../listing.ts';

/** An import, a global, a function or the like. Only a function has a name here. */
interface Field {
  readonly name?: string;
  readonly lines: ListingLine[];
}

/** The module as text, without the functions that the one exported as `symbol` never reaches. */
export function disassembleKernel(module: Uint8Array, symbol: string): Listing {
  const fields = fieldsOf(disassembleWasm(module));
  const functions = new Map(fields.map((field) => [field.name, field]));
  const entry = fields.find(({ lines }) => lines[0]?.text.includes(` (export "${symbol}")`));
  const reached = new Set([present(entry, `the wasm function of ${symbol}`)]);
  for (const { lines } of reached) {
    for (const { text } of lines) {
      const callee = /^ +(?:return_)?call (\S+)/.exec(text)?.[1];
      if (callee !== undefined) reached.add(present(functions.get(callee), `the wasm function ${callee}`));
    }
  }
  const shown = [...fields.filter(({ name }) => name === undefined), ...reached];
  return [{ text: '(module' }, ...shown.flatMap(({ lines }) => lines), { text: ')' }];
}

export function disassembleWasm(module: Uint8Array): PlacedLine[] {
  const names = new DevToolsNameGenerator();
  names.read(readerOf(module));
  const disassembler = new WasmDisassembler();
  disassembler.addOffsets = true;
  disassembler.nameResolver = names.getNameResolver();
  disassembler.exportMetadata = names.getExportMetadata();
  disassembler.disassembleChunk(readerOf(module));
  const { lines, offsets = [] } = disassembler.getResult();
  const locationAt = readLineTable(module);
  return lines.map((text, index) => {
    const offset = present(offsets[index]);
    return { text, offset, location: locationAt(offset) };
  });
}

function readerOf(module: Uint8Array): BinaryReader {
  const reader = new BinaryReader();
  reader.setData(Uint8Array.from(module).buffer, 0, module.length);
  return reader;
}

function fieldsOf(module: Listing): Field[] {
  const fields: Field[] = [];
  for (const line of module.slice(1, -1)) {
    if (line.text.startsWith('  (')) fields.push({ name: /^ {2}\(func (\S+)/.exec(line.text)?.[1], lines: [] });
    fields.at(-1)?.lines.push(line);
  }
  return fields;
}
