/** The graph that the page draws: a node for each entry of a trace, at the same position. */
import type { Diagnostic } from '../diagnostic.ts';
import { groupBy } from './group-by.ts';
import { reasonName } from './names.ts';
import type { Entry, Trace } from './trace.ts';

/** All the edges between two entries. `missing` is one that a finding says should be there. */
export interface Link {
  readonly from: number;
  readonly to: number;
  readonly kind: 'dependency' | 'host' | 'missing';
  readonly label: string;
}

const LABEL_REASONS = 2;

export function linksOf(trace: Trace, diagnostics: readonly Diagnostic[]): Link[] {
  return [...trace.entries.flatMap((entry) => linksInto(trace, entry)), ...missingLinks(trace, diagnostics)];
}

function linksInto(trace: Trace, { position: to, edges }: Entry): Link[] {
  return [...groupBy(edges, ({ from }) => from)].map(([from, parallel]) => {
    const isHost = parallel.every(({ reason }) => reason.kind === 'host-order' || reason.kind === 'awaited');
    const reasons = isHost ? [] : [...new Set(parallel.map(({ reason }) => reasonName(trace, reason)))];
    const more = reasons.length > LABEL_REASONS ? [`+${reasons.length - LABEL_REASONS}`] : [];
    const label = [...reasons.slice(0, LABEL_REASONS), ...more].join(', ').replace(/(?<=accessor .*, )accessor /, '');
    return { from, to, kind: isHost ? 'host' : 'dependency', label };
  });
}

export function missingLinks({ commands }: Trace, diagnostics: readonly Diagnostic[]): Link[] {
  const links = new Map<string, Link>();
  for (const { kind, finding } of diagnostics) {
    if (kind !== 'missing-dependency') continue;
    const positions = (finding?.commands ?? []).flatMap((id) => commands.get(id)?.position ?? []);
    const [from, to] = [Math.min(...positions), Math.max(...positions)];
    if (from < to) links.set(`${from} ${to}`, { from, to, kind: 'missing', label: 'missing dependency' });
  }
  return [...links.values()];
}
