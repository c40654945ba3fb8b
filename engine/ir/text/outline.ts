/**
 * An LLVM module cut into its top-level entries, which stay text. That is enough to find what a function reaches, to
 * cut modules apart and to join them, at a fraction of the cost of parsing the host's code.
 */
import { IrSyntaxError } from './tokens.ts';

export interface Outline {
  /** The data layout and the triple. */
  readonly target: readonly string[];
  /** Definition lines, by name with its `%`. */
  readonly types: Map<string, string>;
  /** By name as it is written after `@`, quotes included. */
  readonly symbols: Map<string, OutlineSymbol>;
  /** What follows `!N = `. */
  readonly metadata: Map<number, string>;
  /** Comdats, attribute groups and named metadata. */
  readonly others: string[];
}

export interface OutlineSymbol {
  readonly name: string;
  readonly kind: 'function' | 'variable' | 'alias';
  /** `external` where the text names none. */
  readonly linkage: string;
  readonly isDefined: boolean;
  readonly text: string;
}

export const NAME = String.raw`(?:"[^"]*"|[\w.$-]+)`;
const LINKAGE = String.raw`(?:(private|internal|available_externally|linkonce_odr|linkonce|weak_odr|weak|common|appending|extern_weak|external) )?`;
const FUNCTION_START = new RegExp(String.raw`^(define|declare) ${LINKAGE}(?:[^@"]|"[^"]*")*@(${NAME})\(`);
const VARIABLE_START = new RegExp(String.raw`^@(${NAME}) = ${LINKAGE}.*?\b(global|constant|alias) `);

/** String literals come first, so that nothing inside one is taken for a reference. */
const REFERENCE = new RegExp(String.raw`"[^"]*"|[@%]${NAME}|!\d+`, 'g');
const SYMBOL_REFERENCE = new RegExp(String.raw`"[^"]*"|@(${NAME})`, 'g');

export function readOutline(text: string): Outline {
  const target: string[] = [];
  const outline: Outline = { target, types: new Map(), symbols: new Map(), metadata: new Map(), others: [] };
  for (let start = 0; start < text.length;) {
    const isDefinition = text.startsWith('define ', start);
    const found = isDefinition ? text.indexOf('\n}', start) + 2 : text.indexOf('\n', start);
    const end = found < start ? text.length : found;
    const entry = text.slice(start, end);
    start = end + 1;

    if (isDefinition || /^(@|declare )/.test(entry)) {
      const symbol = readSymbol(entry);
      outline.symbols.set(symbol.name, symbol);
    } else if (entry.startsWith('%')) outline.types.set(entry.slice(0, entry.lastIndexOf(' = type ')), entry);
    else if (/^!\d/.test(entry)) outline.metadata.set(parseInt(entry.slice(1)), entry.slice(entry.indexOf('=') + 2));
    else if (entry.startsWith('target ')) target.push(entry);
    else if (/^(\$|!|attributes |module asm )/.test(entry)) outline.others.push(entry);
  }
  return outline;
}

export function readSymbol(text: string): OutlineSymbol {
  if (text.startsWith('@')) {
    const [, name = '', linkage, keyword] = startOf(text, VARIABLE_START);
    const isDefined = !linkage?.startsWith('extern');
    return { name, kind: keyword === 'alias' ? 'alias' : 'variable', linkage: linkage ?? 'external', isDefined, text };
  }
  const [, keyword, linkage = 'external', name = ''] = startOf(text, FUNCTION_START);
  return { name, kind: 'function', linkage, isDefined: keyword === 'define', text };
}

function startOf(text: string, pattern: RegExp): RegExpExecArray {
  const start = pattern.exec(text);
  if (!start) throw new IrSyntaxError(`expected a symbol in "${text.slice(0, 80)}"`);
  return start;
}

export function isLocal({ linkage }: OutlineSymbol): boolean {
  return linkage === 'internal' || linkage === 'private';
}

export function isConstant({ text }: OutlineSymbol): boolean {
  return VARIABLE_START.exec(text)?.[3] === 'constant';
}

export function symbolsIn(text: string): string[] {
  const names: string[] = [];
  for (const [, name] of text.matchAll(SYMBOL_REFERENCE)) if (name) names.push(name);
  return names;
}

/** Replaces each `@symbol`, `%name` and `!N`, given with its sigil. */
export function mapReferences(text: string, replace: (reference: string) => string): string {
  return text.replace(REFERENCE, (token) => (token.startsWith('"') ? token : replace(token)));
}

/** The roots and all that they refer to, as `lookUp` gives them. */
export function reachableSymbols(
  roots: Iterable<string>,
  lookUp: (name: string) => OutlineSymbol | undefined,
): Map<string, OutlineSymbol> {
  const symbols = new Map<string, OutlineSymbol>();
  const names = new Set(roots);
  for (const name of names) {
    const symbol = lookUp(name);
    if (!symbol) continue;
    symbols.set(name, symbol);
    for (const reference of symbolsIn(symbol.text)) names.add(reference);
  }
  return symbols;
}

/** Leaves out the types and metadata that nothing uses. */
export function printOutline(outline: Outline): string {
  const body = [...[...outline.symbols.values()].map(({ text }) => text), ...outline.others].join('\n');
  const used = new Set<string>();
  const collect = (text: string): void => {
    for (const [token] of text.matchAll(/"[^"]*"|%(?:"[^"]*"|[A-Za-z_][\w.$-]*)|!\d+/g))
      if (!token.startsWith('"')) used.add(token);
  };
  collect(body);

  const types: string[] = [];
  const metadata: string[] = [];
  for (const token of used) {
    const isType = token.startsWith('%');
    const text = isType ? outline.types.get(token) : outline.metadata.get(Number(token.slice(1)));
    if (text === undefined) continue;
    if (isType) types.push(text);
    else metadata.push(`${token} = ${text}`);
    collect(text);
  }
  return [...outline.target, ...types, body, ...metadata, ''].join('\n');
}
