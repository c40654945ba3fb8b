/** Programs and kernel modules import their memory, and are linked for a shared one. */
import { ByteReader } from '../formats/bytes.ts';
import { readName, readSections, type WasmSection } from '../formats/wasm-sections.ts';

const IMPORT_SECTION = 2;
const ImportKind = { function: 0, table: 1, memory: 2, global: 3, tag: 4 } as const;
const LimitsFlag = { hasMaximum: 1, shared: 2 } as const;
const WHAT = 'an import';

export interface MemoryImport {
  readonly minimumPages: number;
  readonly flags: number;
  readonly flagsOffset: number;
}

export function findMemoryImport(module: Uint8Array): MemoryImport {
  const reader = new ByteReader(module, 'the executable');
  const section = readSections(reader).find(({ id }) => id === IMPORT_SECTION);
  const found = section && findAmong(section);
  if (!found) throw reader.damaged('its code imports no memory');
  return found;
}

function findAmong({ contents: reader, end }: WasmSection): MemoryImport | undefined {
  for (let count = reader.varint(WHAT); count > 0; count--) {
    readName(reader);
    readName(reader);
    const kind = reader.integer(1, WHAT);
    if (kind === ImportKind.memory) {
      return { flagsOffset: end - reader.remaining, flags: reader.integer(1, WHAT), minimumPages: reader.varint(WHAT) };
    }
    // Every other kind ends in one number, or a table in two. All but a function have a type before that.
    if (kind !== ImportKind.function) reader.integer(1, WHAT);
    if (kind === ImportKind.table && reader.integer(1, WHAT) & LimitsFlag.hasMaximum) reader.varint(WHAT);
    reader.varint(WHAT);
  }
  return undefined;
}

/** Those of this thread's run, for whoever wants to keep their machine code for the next. */
export const compiledModules: WebAssembly.Module[] = [];

/** A module refuses a memory that is not shared, unless the flag on its import is cleared. */
export async function compileForMemory(module: Uint8Array, shared: boolean): Promise<WebAssembly.Module> {
  const { flags, flagsOffset } = findMemoryImport(module);
  const bytes = new Uint8Array(module);
  if (!shared) bytes[flagsOffset] = flags & ~LimitsFlag.shared;
  const compiled = await WebAssembly.compile(bytes);
  compiledModules.push(compiled);
  return compiled;
}
