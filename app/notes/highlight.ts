import { editor } from 'monaco-editor/editor';
import '../editor/monaco.ts';

export interface Token {
  readonly text: string;
  /** Monaco's name for it, such as `keyword.int.cpp`. */
  readonly kind: string;
}

export async function highlight(code: string): Promise<Token[]> {
  // Only this call waits for the language to load.
  await editor.colorize('', 'cpp', {});
  const lines = code.split(/(?<=\n)/);
  return editor.tokenize(code, 'cpp').flatMap((tokens, row) => {
    const line = lines[row] ?? '';
    if (tokens.length === 0) return [{ text: line, kind: '' }];
    return tokens.map(({ offset, type }, index) => ({
      text: line.slice(offset, tokens[index + 1]?.offset),
      kind: type,
    }));
  });
}
