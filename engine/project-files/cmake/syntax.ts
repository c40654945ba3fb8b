/** The text of a CMake file as commands, nested in their blocks. */
import { errorAt, type SourceLocation } from '../../diagnostic.ts';

export interface Argument {
  readonly kind: 'unquoted' | 'quoted' | 'bracket';
  /** Without its delimiters, and with its escapes and references still in it. */
  readonly text: string;
}

export interface Call {
  /** In lower case. */
  readonly name: string;
  readonly args: readonly Argument[];
  readonly location: SourceLocation;
}

/** A command, with the statements that it governs if it opens a block. */
export interface Statement extends Call {
  readonly body: Statement[];
  /** The `elseif` and `else` branches of an `if`. */
  readonly branches: Statement[];
}

export const NESTING_LIMIT = 64;

const BLOCKS = ['if', 'foreach', 'while', 'function', 'macro', 'block'];

const TOKEN = new RegExp(
  [
    String.raw`\s+`,
    String.raw`(?<comment>#)?\[(?<level>=*)\[`,
    String.raw`#.*`,
    String.raw`(?<parenthesis>[()])`,
    String.raw`"(?<quoted>(?:[^"\\]|\\[^])*)"`,
    // CMake keeps the quotes of -DNAME="a b" in the argument.
    String.raw`(?<unquoted>(?:[^\s()#"\\]|\\[^])(?:[^\s()#"\\]|\\[^]|"(?:[^\n"\\]|\\.)*")*)`,
  ].join('|'),
  'y',
);

type Token = { readonly line: number } & (Argument | { readonly kind: 'parenthesis'; readonly text: string });
type Complaint = (message: string, line: number) => Error;

/** Throws a DiagnosticError for text that CMake would refuse. */
export function parseCMake(text: string, file: string): Statement[] {
  const at = (line: number): SourceLocation => ({ file, line, column: 1 });
  const complain: Complaint = (message, line) => errorAt('cmake', message, at(line));
  const top: Statement[] = [];
  const open: Statement[] = [];
  for (const { line, ...call } of callsOf(tokensOf(text, complain), complain)) {
    const statement: Statement = { ...call, location: at(line), body: [], branches: [] };
    const block = open.at(-1);
    if (block && call.name === `end${block.name}`) open.pop();
    else if (block?.name === 'if' && /^else(if)?$/.test(call.name)) block.branches.push(statement);
    else if (/^else(if)?$/.test(call.name) || BLOCKS.some((name) => call.name === `end${name}`)) {
      throw complain(`${call.name}() belongs to no block`, line);
    } else {
      ((block?.branches.at(-1) ?? block)?.body ?? top).push(statement);
      if (BLOCKS.includes(call.name) && open.push(statement) > NESTING_LIMIT) {
        throw complain(`blocks are nested more than ${NESTING_LIMIT} deep`, line);
      }
    }
  }
  const unclosed = open.at(-1);
  if (unclosed) throw complain(`${unclosed.name}() has no end${unclosed.name}()`, unclosed.location.line);
  return top;
}

function* tokensOf(text: string, complain: Complaint): Generator<Token, void> {
  for (let position = 0, line = 1; position < text.length;) {
    TOKEN.lastIndex = position;
    const match = TOKEN.exec(text);
    if (!match) throw complain('a quote or an escape is never closed', line);
    const { comment, level, parenthesis, quoted, unquoted }: Partial<Record<string, string>> = match.groups ?? {};
    let end = TOKEN.lastIndex;
    if (level !== undefined) {
      const close = text.indexOf(`]${level}]`, end);
      if (close < 0) throw complain('a bracket is never closed', line);
      if (!comment) yield { kind: 'bracket', text: text.slice(end, close).replace(/^\n/, ''), line };
      end = close + level.length + 2;
    } else if (parenthesis) yield { kind: 'parenthesis', text: parenthesis, line };
    else if (quoted !== undefined) yield { kind: 'quoted', text: quoted, line };
    else if (unquoted) yield { kind: 'unquoted', text: unquoted, line };
    for (; position < end; position++) if (text[position] === '\n') line++;
  }
}

function* callsOf(
  tokens: Generator<Token, void>,
  complain: Complaint,
): Generator<Omit<Call, 'location'> & { line: number }> {
  for (const { kind, text: name, line } of tokens) {
    if (kind !== 'unquoted' || !/^\w+$/.test(name) || tokens.next().value?.text !== '(') {
      throw complain(`a command was expected at '${name.slice(0, 40)}'`, line);
    }
    const args: Argument[] = [];
    for (let depth = 1; ;) {
      const token = tokens.next().value;
      if (!token) throw complain(`${name}( is never closed`, line);
      if (token.kind === 'parenthesis') depth += token.text === '(' ? 1 : -1;
      if (depth === 0) break;
      args.push({ kind: token.kind === 'parenthesis' ? 'unquoted' : token.kind, text: token.text });
    }
    yield { name: name.toLowerCase(), args, line };
  }
}
