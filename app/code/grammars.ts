/** Highlighting for the languages that Monaco does not know. */
import type { languages } from 'monaco-editor/editor';

type Rule = languages.IMonarchLanguageRule;

const STRING: Rule = [/c?"[^"]*"/, 'string'];
const NUMBER: Rule = [/-?(0[xfd][\dA-Fa-f]+(\.[\dA-Fa-f]*)?(p[-+]?\d+)?|\d+(\.\d+)?(e[-+]?\d+)?)/, 'number'];

export const GRAMMARS = {
  // Every name has a sigil, so a bare word is a type, a label or a keyword.
  llvm: [
    [/;.*/, 'comment'],
    [/^[\w.$-]+:/, 'annotation'],
    [/%("[^"]*"|[\w.$-]+)/, 'identifier'],
    [/[@]("[^"]*"|[\w.$-]+)/, 'annotation'],
    STRING,
    [/(i\d+|half|float|double|ptr|void|label)\b/, 'type'],
    NUMBER,
    [/[a-z_]\w*/, 'keyword'],
  ],
  ptx: [
    [/\/\/.*/, 'comment'],
    [/^\s*[\w$]+:/, 'annotation'],
    [/^\s*[a-z]\w*/, 'keyword'],
    [/(bra|call|ret|exit)\b/, 'keyword'],
    [/\.([bsuf]\d+|pred)\b/, 'type'],
    [/\.\w+/, 'keyword'],
    [/%[a-z]+\d+/, 'identifier'],
    [/%[\w.]+|\$\w+/, 'annotation'],
    NUMBER,
    [/\w+/, 'identifier'],
  ],
  spirv: [[/;.*/, 'comment'], STRING, [/%\w+/, 'identifier'], [/Op\w+/, 'keyword'], NUMBER, [/\w+/, 'type']],
  opencl: [
    [/\/\/.*/, 'comment'],
    [/#.*/, 'keyword.directive'],
    [/(kernel|global|local|private|constant|volatile|const|typedef|struct|__attribute__)\b/, 'keyword'],
    [/(if|else|for|while|do|switch|case|default|break|continue|goto|return|true|false)\b/, 'keyword'],
    [/(u?(char|short|int|long)|float|double|bool|void|[uf]\d+)\b/, 'type'],
    [/[A-Za-z_]\w*(?=\()/, 'annotation'],
    [/[A-Za-z_]\w*/, 'identifier'],
    [/\d[\w.]*((?<=[ep])[-+]\w+)?/, 'number'],
  ],
  wat: [
    [/;;.*|\(;.*?;\)/, 'comment'],
    STRING,
    [/\$var\d+/, 'identifier'],
    [/\$[^\s()]+/, 'annotation'],
    [/([if]\d+(x\d+)?|v128)\b(?!\.)/, 'type'],
    NUMBER,
    [/[a-z][\w.]*/, 'keyword'],
  ],
} satisfies Record<string, Rule[]>;
