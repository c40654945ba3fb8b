/** What the host's probes need to know of one function, which stays text. */
import { present } from '../../expect.ts';
import { NAME } from '../../ir/text/outline.ts';
import { Mark } from './marks.ts';

const LOCAL = `%${NAME}`;
const DEFINITION = new RegExp(`^ +(${LOCAL}) = (.*)`, 'gm');
const LABEL = new RegExp(`^(${NAME}):`);

export interface HostPointer {
  /** What the address was computed from. */
  readonly root: string;
  /** The index, the size and the dimension of each, with their types. */
  readonly subscripts: readonly string[];
}

export interface HostBlock {
  readonly lines: readonly string[];
  /** What a call in an exception handler must end with. */
  readonly bundle: string;
}

export class HostFunction {
  readonly header: string;
  readonly blocks: readonly HostBlock[];
  private readonly definitions: Map<string, string>;

  constructor(text: string) {
    const headerEnd = text.indexOf('\n');
    this.header = text.slice(0, headerEnd);
    this.definitions = new Map(Array.from(text.matchAll(DEFINITION), ([, name = '', rest = '']) => [name, rest]));
    const texts = text.slice(headerEnd + 1, -2).split('\n\n');
    const pads = this.padsOf(texts);
    this.blocks = texts.map((block) => {
      const pad = pads.get(labelOf(block)) ?? 'none';
      return { lines: block.split('\n'), bundle: pad === 'none' ? '' : ` [ "funclet"(token ${pad}) ]` };
    });
  }

  /** Subscripts count as they do in a kernel: see `PointerTargets`. */
  describe(pointer: string): HostPointer {
    const subscripts: string[] = [];
    let [root, isChosen, followsSubscript] = [pointer, true, false];
    while (true) {
      const definition = this.definitions.get(root) ?? '';
      const [base, ...rest] = operandsOfStep(definition);
      if (base === undefined) return { root, subscripts };
      const isSubscript = !definition.startsWith('getelementptr');
      if (isSubscript && isChosen) subscripts.push(rest.join(', '));
      if (!isSubscript && !followsSubscript && !rest.every((index) => /^i\d+ \d+$/.test(index))) isChosen = false;
      followsSubscript = isSubscript;
      root = valueOf(base);
    }
  }

  /** The handler that each block lies in, by label. */
  private padsOf(texts: readonly string[]): Map<string, string> {
    const blocks = new Map(texts.map((text) => [labelOf(text), text]));
    const parentOf = (pad: string): string => /within (\S+)/.exec(this.definitions.get(pad) ?? '')?.[1] ?? 'none';
    const pads = new Map([[labelOf(present(texts[0])), 'none']]);
    for (const [label, inherited] of pads) {
      const text = blocks.get(label) ?? '';
      const pad = new RegExp(`(${LOCAL}) = (?:catchpad|cleanuppad) `).exec(text)?.[1] ?? inherited;
      pads.set(label, pad);
      const next = /^ +catchret /m.test(text) ? parentOf(parentOf(pad)) : pad;
      for (const [, target = ''] of text.matchAll(new RegExp(`label %(${NAME})`, 'g')))
        if (!pads.has(target)) pads.set(target, next);
    }
    return pads;
  }
}

function labelOf(block: string): string {
  return LABEL.exec(block)?.[1] ?? '';
}

/** The pointer and what follows it, for an address computation or a subscript's mark. */
function operandsOfStep(definition: string): string[] {
  if (definition.startsWith('getelementptr'))
    return splitList(definition, 0)
      .slice(1)
      .filter((part) => !part.startsWith('!'));
  const mark = definition.indexOf(`@${Mark.element}(`);
  return mark < 0 ? [] : splitList(definition, definition.indexOf('(', mark) + 1);
}

/** Cuts at the commas outside all brackets, up to the bracket that closes the list. */
export function splitList(text: string, start: number): string[] {
  const parts: string[] = [];
  let [depth, from] = [0, start];
  for (const { 0: token, index } of text.slice(start).matchAll(/"[^"]*"|[()[\]{}<>,]|$/g)) {
    if (/^[([{<]/.test(token)) depth++;
    else if (/^[)\]}>]/.test(token)) depth--;
    if (depth >= 0 && token !== '' && (depth > 0 || token !== ',')) continue;
    parts.push(text.slice(from, start + index).trim());
    from = start + index + 1;
    if (token !== ',') break;
  }
  return parts.filter((part) => part !== '');
}

/** An operand without its type and attributes. */
export function valueOf(operand: string): string {
  return /\b(?:getelementptr|inttoptr) .*|[%@]"[^"]*"$|\S+$/.exec(operand)?.[0] ?? operand;
}
