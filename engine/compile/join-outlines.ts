/** Links modules as text. */
import { isLocal, mapReferences, readSymbol, type Outline } from '../ir/text/outline.ts';

export interface RenamedOutline {
  readonly outline: Outline;
  /** What a symbol of the original is now called. */
  rename(symbol: string): string;
}

/** Renames each module's types, metadata and local symbols, so that no two modules share one. */
export function makePrivate(outlines: readonly Outline[], prefix: string, firstMetadataId = 0): RenamedOutline[] {
  let nextId = firstMetadataId;
  return outlines.map((original, index) => {
    const offset = nextId;
    for (const id of original.metadata.keys()) nextId = Math.max(nextId, offset + id + 1);
    const mark = (name: string): string => name.replace(/"?$/, (quote) => `.${prefix}${index}${quote}`);
    const rename = (name: string): string => {
      const symbol = original.symbols.get(name);
      return symbol && isLocal(symbol) ? mark(name) : name;
    };
    const translate = (text: string): string =>
      mapReferences(text, (reference) => {
        if (reference.startsWith('!')) return `!${Number(reference.slice(1)) + offset}`;
        if (reference.startsWith('@')) return `@${rename(reference.slice(1))}`;
        return original.types.has(reference) ? mark(reference) : reference;
      });

    const outline: Outline = {
      target: original.target,
      types: new Map([...original.types].map(([name, text]) => [mark(name), translate(text)])),
      symbols: new Map([...original.symbols].map(([name, { text }]) => [rename(name), readSymbol(translate(text))])),
      metadata: new Map([...original.metadata].map(([id, text]) => [id + offset, translate(text)])),
      others: original.others.map(translate),
    };
    return { outline, rename };
  });
}

/** The modules must be private already. Of several definitions the first wins. */
export function joinOutlines(outlines: readonly Outline[]): Outline {
  const symbols: Outline['symbols'] = new Map();
  for (const outline of outlines) {
    for (const [name, symbol] of outline.symbols) {
      const known = symbols.get(name);
      if (!known || (symbol.isDefined && !known.isDefined)) symbols.set(name, symbol);
    }
  }
  const others = outlines.flatMap((outline) => outline.others);
  const compileUnits = others.flatMap((line) => /^!llvm\.dbg\.cu = !\{(.+)\}/.exec(line)?.[1] ?? []);
  return {
    target: outlines[0]?.target ?? [],
    types: new Map(outlines.flatMap((outline) => [...outline.types])),
    symbols,
    metadata: new Map(outlines.flatMap((outline) => [...outline.metadata])),
    others: [
      `!llvm.dbg.cu = !{${compileUnits.join(', ')}}`,
      ...others.filter((line) => line.startsWith('!llvm.module.flags')).slice(0, 1),
    ],
  };
}
