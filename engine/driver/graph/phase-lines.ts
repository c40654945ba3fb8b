/** Finds the nodes in a pasted `-ccc-print-phases` log, whatever has become of its lines. */
import { withoutColours } from '../../source/terminal.ts';
import type { Binding } from './mismatch.ts';

export interface PhaseLine {
  readonly id: number;
  readonly kind: string;
  readonly inputs: readonly number[];
  readonly type: string;
  readonly file?: string;
  readonly isDevice: boolean;
  readonly architecture?: string;
  /** For an `offload` node: its device inputs, with what it says that each is for. */
  readonly bindings: readonly (Binding & { readonly input: number })[];
}

/** A node's line is far shorter. What follows a log's last node may be of any length. */
const MOST_NODE_CHARACTERS = 8000;

const NODE_START = /(?<![\w.:])(\d{1,6}):\s+([a-z][\w-]{1,40}),\s/g;
const TYPE = String.raw`\s*,\s*([\w+-]+)`;
const KNOWN_TYPE =
  /^((c\+\+-)?cpp-output|c|c\+\+|ir|assembler|object|image|archive|none|tempfile(list|table)|\w+-fatbin)$/;
const PLACE = String.raw`(?:\s*,\s*\(([\w-]+)(?:\s*,\s*([\w:+-]+))?\s*\))?`;
const STEP = new RegExp(String.raw`^\s*(?:"([^"]*)"|\{([\d, ]*)\})${TYPE}${PLACE}`);
const BINDING = String.raw`"([\w-]*)\s?\(([^()"]*)\)"\s*\{(\d+)\}`;
const OFFLOAD = new RegExp(String.raw`^((?:[ ,]*${BINDING})+)${TYPE}`);

/** `damaged` has the numbers of the nodes that could not be read. */
export function readPhaseLines(pasted: string): { lines: PhaseLine[]; damaged: Set<number> } {
  const text = unwrapColumns(withoutColours(pasted)).replace(/[“”]|&quot;|\\"/g, '"');
  const starts = [...text.matchAll(NODE_START)];
  const lines: PhaseLine[] = [];
  const damaged = new Set<number>();
  starts.forEach(({ 0: whole, 1: number = '', 2: kind = '', index }, at) => {
    const start = index + whole.length;
    const rest = text.slice(start, Math.min(starts[at + 1]?.index ?? Infinity, start + MOST_NODE_CHARACTERS));
    const line = readFields(Number(number), kind, rest);
    if (line) lines.push(line);
    else if (/^\s*["{]/.test(rest)) damaged.add(Number(number));
  });
  return { lines, damaged };
}

/** A terminal cuts every long line at one column, even inside a node's number or kind. */
function unwrapColumns(text: string): string {
  const lines = text.split(/\r?\n/);
  const width = lines.reduce((widest, { length }) => Math.max(widest, length), 0);
  const isWhole = (line = ''): boolean => /^[\s|>]*([+|]- )?\d+: [a-z]/.test(line);
  return lines.map((line, at) => (line.length === width && !isWhole(lines[at + 1]) ? line : `${line}\n`)).join('');
}

/** A mail program wraps a line at a space, and a terminal anywhere, so a break may stand for a space or for nothing. */
function readFields(id: number, kind: string, rest: string): PhaseLine | undefined {
  const pieces = rest
    .split(/[\r\n]+/)
    .map((piece) => piece.replace(/^[>\s]+/, '').trim())
    .filter((piece) => /[^|+\s-]/.test(piece));
  const readings = ['', ' '].flatMap((gap) => {
    const fields = pieces.join(gap).replace(/\s+/g, ' ');
    return (kind === 'offload' ? readOffload(id, fields) : readStep(id, kind, fields)) ?? [];
  });
  return readings.find(({ type }) => KNOWN_TYPE.test(type)) ?? readings.at(-1);
}

function readStep(id: number, kind: string, fields: string): PhaseLine | undefined {
  const [, file, list = '', type, side = '', architecture] = STEP.exec(fields) ?? [];
  if (type === undefined) return undefined;
  const inputs = (list.match(/\d+/g) ?? []).map(Number);
  return { id, kind, inputs, type, file, isDevice: side.startsWith('device'), architecture, bindings: [] };
}

function readOffload(id: number, fields: string): PhaseLine | undefined {
  const match = OFFLOAD.exec(fields);
  const type = match?.at(-1);
  if (type === undefined) return undefined;
  const parts = Array.from(match?.[1]?.matchAll(new RegExp(BINDING, 'g')) ?? [], ([, side = '', bound = '', input]) => {
    const [triple = '', architecture] = bound.replaceAll(' ', '').split(':');
    return { isHost: side.startsWith('host'), triple, architecture: architecture || undefined, input: Number(input) };
  });
  const bindings = parts.filter(({ isHost }) => !isHost);
  const inputs = parts.map(({ input }) => input);
  return { id, kind: 'offload', inputs, type, isDevice: parts.length === 1 && bindings.length === 1, bindings };
}
