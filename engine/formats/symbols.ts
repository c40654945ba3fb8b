/** What an object offers and needs: enough to tell which members of an archive a link must take. */
import { ByteReader } from './bytes.ts';
import { readName, readSections } from './wasm-sections.ts';

export interface Symbols {
  readonly defined: readonly string[];
  readonly needed: readonly string[];
}

/** The C library calls one of these, which are how clang names `main`. */
export const ENTRY_POINTS = ['main', '__main_void', '__main_argc_argv'];

export const LINKING_SECTION = 'linking';
const IMPORT_SECTION = 2;
const SYMBOL_TABLE = 8;

const SYMBOL_KIND = { function: 0, data: 1, section: 3 };
const SYMBOL_FLAG = { weak: 0x1, local: 0x2, undefined: 0x10, explicitName: 0x40 };
const IMPORT_KIND = { function: 0, table: 1, memory: 2 };

/** The functions and data of a wasm object, from its symbol table. */
export function objectSymbols(bytes: Uint8Array, fileName: string): Symbols {
  const sections = readSections(new ByteReader(bytes, fileName));
  const imports = sections.find(({ id }) => id === IMPORT_SECTION);
  const linking = sections.find(({ name }) => name === LINKING_SECTION)?.contents;
  linking?.varint('the version of the linking section');
  while (linking && linking.remaining > 0) {
    const type = linking.integer(1, 'a subsection type');
    const subsection = linking.part(linking.varint('a subsection size'), 'a subsection');
    if (type === SYMBOL_TABLE) return readSymbolTable(subsection, imports ? importedFunctions(imports.contents) : []);
  }
  return { defined: [], needed: [] };
}

function readSymbolTable(table: ByteReader, imported: readonly string[]): Symbols {
  const symbols = { defined: [] as string[], needed: [] as string[] };
  for (let left = table.varint('the number of symbols'); left > 0; left--) {
    const kind = table.integer(1, "a symbol's kind");
    const flags = table.varint("a symbol's flags");
    const isDefined = (flags & SYMBOL_FLAG.undefined) === 0;
    let name: string | undefined;
    if (kind === SYMBOL_KIND.data) {
      name = readName(table);
      if (isDefined) for (const field of ['segment', 'offset', 'size']) table.varint(`a symbol's ${field}`);
    } else {
      const index = table.varint("a symbol's index");
      if (kind === SYMBOL_KIND.section) continue;
      if (isDefined || flags & SYMBOL_FLAG.explicitName) name = readName(table);
      else if (kind === SYMBOL_KIND.function) name = imported[index];
    }
    if (name === undefined || flags & SYMBOL_FLAG.local) continue;
    if (isDefined) symbols.defined.push(name);
    else if ((flags & SYMBOL_FLAG.weak) === 0) symbols.needed.push(name);
  }
  return symbols;
}

export function importedFunctions(section: ByteReader): string[] {
  const names: string[] = [];
  for (let left = section.varint('the number of imports'); left > 0; left--) {
    readName(section);
    const name = readName(section);
    const kind = section.integer(1, "an import's kind");
    if (kind === IMPORT_KIND.function) names.push(name);
    // A function has a type; a table has a type, then limits like a memory; a global and a tag have two numbers.
    if (kind === IMPORT_KIND.table) section.varint("a table's type");
    const first = section.varint("an import's type");
    if (kind !== IMPORT_KIND.function) section.varint("an import's type");
    const hasMaximum = (kind === IMPORT_KIND.table || kind === IMPORT_KIND.memory) && (first & 1) !== 0;
    if (hasMaximum) section.varint("an import's limit");
  }
  return names;
}

/** The functions and globals of a module in LLVM's text form. */
export function irSymbols(ir: string): Symbols {
  const names = (pattern: RegExp): string[] => Array.from(ir.matchAll(pattern), ([, name = '']) => name);
  return {
    defined: [
      ...names(/^define (?!internal |private )[^@\n]*@("[^"]*"|[^(]+)\(/gm),
      ...names(/^@("[^"]*"|\S+) = (?!internal |private |external )/gm),
    ],
    needed: [...names(/^declare [^@\n]*@("[^"]*"|[^(]+)\(/gm), ...names(/^@("[^"]*"|\S+) = external /gm)],
  };
}
