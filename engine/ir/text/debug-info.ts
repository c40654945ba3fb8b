import type { SourceLocation } from '../../diagnostic.ts';
import { unescapeText } from './strings.ts';

/** Reads source locations out of a module's debug metadata. */
export class DebugInfo {
  private readonly locations = new Map<number, SourceLocation | undefined>();

  constructor(private readonly metadata: ReadonlyMap<number, string>) {}

  /** Where an instruction, or the function with this first line, came from. */
  locationOf(line: string): SourceLocation | undefined {
    const id = attachmentOf(line);
    return id === undefined ? undefined : this.locate(id);
  }

  node(id: number | undefined): string {
    return (id === undefined ? undefined : this.metadata.get(id)) ?? '';
  }

  private locate(id: number): SourceLocation | undefined {
    // The first entry ends a circle of inlinings, which only damaged text has.
    if (!this.locations.has(id)) this.locations.set(id, undefined).set(id, this.read(this.node(id)));
    return this.locations.get(id);
  }

  private read(node: string): SourceLocation | undefined {
    const line = numberField(node, 'line');
    const scope = node.includes('!DILocation(') ? this.node(numberField(node, 'scope')) : node;
    const file = textField(this.node(numberField(scope, 'file')), 'filename');
    if (line && file) return { file, line, column: numberField(node, 'column') ?? 1 };
    const caller = numberField(node, 'inlinedAt');
    return caller === undefined ? undefined : this.locate(caller);
  }
}

export function attachmentOf(line: string): number | undefined {
  const id = /!dbg !(\d+)/.exec(line)?.[1];
  return id === undefined ? undefined : Number(id);
}

/** A number, or the id of the node that the field refers to. */
export function numberField(node: string, name: string): number | undefined {
  const value = new RegExp(`[( ]${name}: !?(\\d+)`).exec(node)?.[1];
  return value === undefined ? undefined : Number(value);
}

export function textField(node: string, name: string): string | undefined {
  const value = new RegExp(`[( ]${name}: "([^"]*)"`).exec(node)?.[1];
  return value === undefined ? undefined : unescapeText(value);
}
