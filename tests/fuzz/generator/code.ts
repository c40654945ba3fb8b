/** C++ as a tree of text, whose nodes know what may stand in their place and leave the kernel well-defined. */
export interface Code {
  readonly parts: readonly Part[];
  readonly simpler?: readonly Code[];
}

export type Side = 'device' | 'host';

/** The two sides differ only where work-items meet. */
export type Part = string | number | Code | Record<Side, Code>;

/** What the reducer has put in place of some nodes. */
export type Edits = ReadonlyMap<Code, Code>;

export const NOTHING: Code = { parts: [] };

export function code(texts: TemplateStringsArray, ...parts: Part[]): Code {
  return { parts: texts.flatMap((text, index) => [text, parts[index] ?? '']) };
}

export function joined(parts: readonly Part[], separator: string): Code {
  return { parts: parts.flatMap((part, index) => (index > 0 ? [separator, part] : [part])) };
}

export function reducible(whole: Code, ...simpler: Code[]): Code {
  return { parts: [whole], simpler };
}

export function textOf(part: Part, side: Side = 'device', edits: Edits = new Map()): string {
  if (typeof part !== 'object') return String(part);
  if (!('parts' in part)) return textOf(part[side], side, edits);
  if (edits.has(part)) return textOf(edits.get(part), side, edits);
  return part.parts.map((each) => textOf(each, side, edits)).join('');
}

/** The nodes that are left after the edits. */
export function nodesOf(part: Part, edits: Edits): Code[] {
  if (typeof part !== 'object') return [];
  if (!('parts' in part)) return nodesOf(part.device, edits);
  if (edits.has(part)) return nodesOf(edits.get(part), edits);
  return [part, ...part.parts.flatMap((each) => nodesOf(each, edits))];
}
