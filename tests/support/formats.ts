/** Small files of the kinds that a link takes, made without a compiler. */
import { concatBytes, encodeText } from '../../engine/formats/bytes.ts';
import { writeFatObject } from '../../engine/formats/object-file.ts';
import { customSection, WASM_HEADER } from '../../engine/formats/wasm-sections.ts';

export const EMPTY_OBJECT = concatBytes([WASM_HEADER, customSection('linking', Uint8Array.of(2))]);

export function fatObject(...targets: string[]) {
  return writeFatObject(EMPTY_OBJECT, new Map(targets.map((target) => [target, `; for ${target}`])));
}

/** Names go into the headers as they are, so a test can spell GNU's and BSD's forms. */
export function archiveOf(members: Record<string, Uint8Array | string>) {
  const parts = Object.entries(members).flatMap(([name, content]) => {
    const bytes = typeof content === 'string' ? encodeText(content) : content;
    const header = `${name.padEnd(16)}${'0'.padEnd(12)}0     0     644     ${String(bytes.length).padEnd(10)}\`\n`;
    return [encodeText(header), bytes, encodeText('\n'.repeat(bytes.length % 2))];
  });
  return concatBytes([encodeText('!<arch>\n'), ...parts]);
}
