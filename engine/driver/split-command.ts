import { errorAt } from '../diagnostic.ts';

/**
 * `$ `, `% `, `> `, `user@host:~/dir$ `, `[user@host dir]# ` or `PS C:\dir> `, perhaps after an environment's
 * `(name) `. A `#` with nothing before it is left alone, since it starts a comment more often.
 */
const PROMPT = new RegExp(
  String.raw`^\s*(\([\w.-]+\)\s*)?(` +
    [
      String.raw`(\[[^\]\n]{0,200}\]\s?|[\w.-]+@[\w.-]+([: ][^\s$#%>]*)?\s?|[~/][^\s$#%>]*\s?|\w*sh-[\d.]+)[$#%>❯](\s+|$)`,
      String.raw`[\w.-]+@[\w.-]+:[^\s$#]*[$#]`,
      String.raw`(PS( [^>\n]*)?|[A-Za-z]:\\[^>\n]*)>\s*`,
      String.raw`➜  \S+ (git:\(\S+\) (✗ )?)?`,
      String.raw`(> )?[$%>❯➜+](\s+|$)`,
      String.raw`\$(?=[a-z]+\+\+|icp?x\s|dpcpp\s|\./)`,
    ].join('|') +
    ')',
  'u',
);

const VARIABLE = String.raw`\$(?:(?<bare>[A-Za-z_]\w*)|\{(?<braced>\w+)\})`;
const TOKEN = new RegExp(
  [
    String.raw`(?<continuation>\\[ \t]*(?:\r?\n(?:> )?|$))`,
    // A page that runs lines together leaves their backslashes between spaces.
    String.raw`(?<space>\s+(?:\\ +(?=\S))?)`,
    String.raw`(?<operator>&&|\|\||\|&|[;|])`,
    // Chat programs and word processors curl the quotes of what is pasted through them. Between straight ones, a curly
    // quote is part of a name.
    String.raw`(?<single>'[^']*'|['‘][^'’]*['’])`,
    String.raw`(?<double>"(?:[^"\\]|\\[^])*"|["“](?:[^"”\\]|\\[^])*["”])`,
    String.raw`\\(?<escaped>[^])`,
    `(?<variable>${VARIABLE})`,
    String.raw`(?<plain>[^'"‘“])`,
  ].join('|'),
  'uy',
);
const IN_DOUBLE_QUOTES = new RegExp(String.raw`\\\n|\\(["\\$\x60])|${VARIABLE}`, 'g');
const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)$/s;
const LONGEST_NAME = 100;

/** Variables that refer to each other could otherwise grow without bound. */
const MOST_EXPANDED_CHARACTERS = 1 << 16;

export interface SimpleCommand {
  readonly words: string[];
  /** The places of the words that start with a quote or an escape, and so are no redirections. */
  readonly quoted: ReadonlySet<number>;
  /** The `&&`, `||`, `;` or `|` that ends it. */
  readonly operator?: string;
}

export function withoutPrompt(line: string): string {
  return line.replace(PROMPT, '');
}

/**
 * The commands of a line, split into words as a POSIX shell would, without comments. Each is split only when it is
 * asked for, so that it sees the variables that earlier ones set; any other variable stays as it was typed. Throws a
 * DiagnosticError for a quote that is never closed.
 */
export function* splitCommands(line: string, variables: ReadonlyMap<string, string>): Generator<SimpleCommand> {
  let expanded = 0;
  const valueOf = (name: string, typed: string): string => {
    const value = variables.get(name) ?? typed;
    expanded += value.length;
    if (expanded > MOST_EXPANDED_CHARACTERS) throw errorAt('command-line', `the variable ${name} grows too long`);
    return value;
  };
  const unquote = (typed: string, escaped?: string, bare?: string, braced?: string): string => {
    const name = bare ?? braced;
    return name === undefined ? (escaped ?? '') : valueOf(name, typed);
  };

  let words: string[] = [];
  let quoted = new Set<number>();
  let word: string | undefined;
  /** A variable in an assignment's value is not split into words. */
  let isAssignment = false;
  const endWord = (): void => {
    if (word !== undefined) words.push(word);
    word = undefined;
  };
  for (let position = 0; position < line.length;) {
    if (word === undefined && line[position] === '#') {
      position += line.slice(position).search(/\n|$/);
      continue;
    }
    if (word === undefined) isAssignment = ASSIGNMENT.test(line.slice(position, position + LONGEST_NAME));
    TOKEN.lastIndex = position;
    const token: Partial<Record<string, string>> | undefined = TOKEN.exec(line)?.groups;
    if (!token) throw errorAt('command-line', `this quote is never closed: ${line.slice(position, position + 200)}`);
    position = TOKEN.lastIndex;

    const inQuotes = token.single?.slice(1, -1) ?? token.double?.slice(1, -1).replace(IN_DOUBLE_QUOTES, unquote);
    const piece = token.plain ?? token.escaped ?? inQuotes;
    if (word === undefined && (token.escaped ?? inQuotes) !== undefined) quoted.add(words.length);
    if (piece !== undefined) word = (word ?? '') + piece;
    else if (token.variable !== undefined) {
      const value = valueOf(token.bare ?? token.braced ?? '', token.variable);
      const fields = isAssignment ? [value] : value.split(/\s+/);
      fields.forEach((field, index) => {
        if (index > 0) endWord();
        if (field !== '') word = (word ?? '') + field;
      });
    } else if (token.continuation === undefined) endWord();
    if (token.operator !== undefined) {
      yield { words, quoted, operator: token.operator };
      words = [];
      quoted = new Set();
    }
  }
  endWord();
  yield { words, quoted };
}

/** The words of one pasted command, without its prompt. Nothing is expanded, and operators come back as words. */
export function splitCommandLine(text: string): string[] {
  return [...splitCommands(withoutPrompt(text), new Map())].flatMap(({ words, operator }) =>
    words.concat(operator ?? []),
  );
}

/** Words as they could be typed at a shell. */
export function joinCommandLine(words: readonly string[]): string {
  return words
    .map((word) =>
      /^[\p{L}\w@%+=:,./-][\p{L}\p{M}\w@%+=:,./#-]*$/u.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`,
    )
    .join(' ');
}

/** The `NAME=value` words at the front of a command, in order. */
export function leadingAssignments(words: readonly string[]): [name: string, value: string][] {
  const assignments: [string, string][] = [];
  for (const word of words) {
    const [, name, value = ''] = ASSIGNMENT.exec(word) ?? [];
    if (name === undefined) break;
    assignments.push([name, value]);
  }
  return assignments;
}
