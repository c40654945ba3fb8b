/** Reduces a module's debug information to the lines of the user's own files, which is all that messages need. */
import { DebugInfo, numberField } from '../ir/text/debug-info.ts';
import { readSymbol, type Outline } from '../ir/text/outline.ts';
import { escapeText, unescapeText } from '../ir/text/strings.ts';
import { tidyPath } from '../toolchain/files.ts';
import { isToolchainPath } from '../toolchain/layout.ts';

/** A function without locations takes, once inlined, the location of the call: the user's line. */
export function keepUserLines({ symbols, metadata }: Outline): void {
  for (const [id, node] of metadata) {
    if (node.startsWith('!DIFile('))
      metadata.set(
        id,
        node.replace(/"([^"]*)"/, (_, name: string) => `"${escapeText(tidyPath(unescapeText(name)))}"`),
      );
  }
  const debugInfo = new DebugInfo(metadata);
  for (const symbol of symbols.values()) {
    const file =
      symbol.kind === 'function' && symbol.isDefined
        ? debugInfo.locationOf(symbol.text.slice(0, symbol.text.indexOf('\n')))?.file
        : undefined;
    if (file !== undefined && isToolchainPath(file))
      symbols.set(symbol.name, { ...symbol, text: symbol.text.replace(/,? !dbg !\d+/g, '') });
  }
}

/** For a module that was compiled with types and variables too. */
export function dropTypesAndVariables({ symbols, metadata }: Outline): void {
  for (const symbol of symbols.values()) {
    const unwanted =
      symbol.kind === 'function' && symbol.isDefined ? /\n +#dbg_.*|, !heapallocsite !\d+/g : /,? !dbg !\d+/g;
    symbols.set(symbol.name, readSymbol(symbol.text.replace(unwanted, '')));
  }
  for (const [id, node] of metadata) {
    if (node.startsWith('distinct !DICompileUnit(')) {
      metadata.set(
        id,
        node.replace(/, (enums|retainedTypes|globals|imports): !\d+/g, '').replace('FullDebug', 'LineTablesOnly'),
      );
    } else if (node.startsWith('distinct !DISubprogram(')) {
      const bare = node.replace(/, (declaration|retainedNodes|templateParams|containingType): !\d+/g, '');
      metadata.set(
        id,
        bare
          .replace(/ scope: !\d+/, ` scope: !${numberField(node, 'file') ?? 0}`)
          .replace(/ type: !\d+/, ' type: !DISubroutineType(types: !{})'),
      );
    }
  }
}
