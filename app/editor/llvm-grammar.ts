import type { languages } from 'monaco-editor/editor';

/** Every name in LLVM IR has a sigil, so a bare word is a type, a label or a keyword. */
export const LLVM_GRAMMAR: languages.IMonarchLanguage = {
  tokenizer: {
    root: [
      [/;.*/, 'comment'],
      [/^[\w.$-]+:/, 'annotation'],
      [/%("[^"]*"|[\w.$-]+)/, 'identifier'],
      [/[@]("[^"]*"|[\w.$-]+)/, 'annotation'],
      [/[!#][\w.]+/, 'comment'],
      [/c?"[^"]*"/, 'string'],
      [/(i\d+|half|float|double|ptr|void|label)\b/, 'type'],
      [/0x[\dA-Fa-f]+|-?\d+(\.\d+)?(e[-+]?\d+)?/, 'number'],
      [/[a-z_]\w*/, 'keyword'],
    ],
  },
};
