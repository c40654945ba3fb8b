import { errorAt } from '../diagnostic.ts';

/** `$ `, `% `, `> `, `user@host:~/dir$ ` or `[user@host dir]# `, perhaps after an environment's `(name) `. */
const PROMPT =
  /^\s*(\([\w.-]+\)\s*)?(\[[^\]\n]*\]\s?|[\w.-]+@[\w.-]+(:[^\s$#%>]*)?\s?|[~/][^\s$#%>]*|\w*sh-[\d.]+)?[$#%>❯]\s+/u;

const TOKEN = new RegExp(
  [
    String.raw`(?<continuation>\\[ \t]*(?:\r?\n(?:> )?|$))`,
    String.raw`(?<space>\s+)`,
    String.raw`(?<operator>&&|\|\||[;|])`,
    // Chat programs and word processors curl the quotes of what is pasted through them.
    String.raw`['‘](?<single>[^'’]*)['’]`,
    String.raw`["“](?<double>(?:[^"”\\]|\\[^])*)["”]`,
    String.raw`\\(?<escaped>[^])`,
    String.raw`(?<plain>[^'"‘“])`,
  ].join('|'),
  'uy',
);

/**
 * The words of a pasted command, as a POSIX shell would split them, without a prompt or comments. Nothing is expanded,
 * and `&&`, `||`, `;` and `|` come back as words. Throws a DiagnosticError for a quote that is never closed.
 */
export function splitCommandLine(text: string): string[] {
  const line = text.replace(PROMPT, '');
  const words: string[] = [];
  let word: string | undefined;
  for (let position = 0; position < line.length;) {
    if (word === undefined && line[position] === '#') {
      position += line.slice(position).search(/\n|$/);
      continue;
    }
    TOKEN.lastIndex = position;
    const token: Partial<Record<string, string>> | undefined = TOKEN.exec(line)?.groups;
    if (!token) throw errorAt('command-line', `this quote is never closed: ${line.slice(position)}`);
    position = TOKEN.lastIndex;

    const piece = token.plain ?? token.single ?? token.escaped ?? token.double?.replace(/\\\n|\\(["\\$`])/g, '$1');
    if (piece !== undefined) word = (word ?? '') + piece;
    else if (token.continuation === undefined) {
      words.push(...[word, token.operator].filter((found) => found !== undefined));
      word = undefined;
    }
  }
  if (word !== undefined) words.push(word);
  return words;
}

/** The `NAME=value` words at the front of a command, in order. */
export function leadingAssignments(words: readonly string[]): [name: string, value: string][] {
  const assignments: [string, string][] = [];
  for (const word of words) {
    const [, name, value = ''] = /^([A-Za-z_]\w*)=(.*)$/s.exec(word) ?? [];
    if (name === undefined) break;
    assignments.push([name, value]);
  }
  return assignments;
}
