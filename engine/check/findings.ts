/** Gathers what went wrong into one finding for each pair of lines, and leaves out what only follows from another. */
import type { Diagnostic, Finding } from '../diagnostic.ts';
import { getOrAdd } from '../get-or-add.ts';
import type { Tracked } from './memories.ts';

/** A diagnostic before it has been counted. */
export interface Incident extends Omit<Diagnostic, 'finding'>, Omit<Finding, 'count' | 'allocation'> {
  readonly memory?: Tracked;
  /** The kernel went on with a value that the program never gave it. */
  readonly inventsValue?: boolean;
  /** What it may have kept its command from writing. */
  readonly spoils?: readonly Tracked[];
}

/** One problem in one command. */
export interface Occurrence {
  readonly incident: Incident;
  count: number;
}

/** A loop may repeat a mistake in any number of commands. Later ones only add to the count. */
const OCCURRENCES_KEPT = 32;

export class FindingLog {
  private readonly occurrences: Occurrence[] = [];
  private readonly byKey = new Map<string, Occurrence[]>();

  /** Gives the occurrence to count with. */
  add(incident: Incident): Occurrence {
    const alike = getOrAdd(this.byKey, keyOf(incident), () => []);
    const last = alike.at(-1);
    if (last && (alike.length === OCCURRENCES_KEPT || isSameCase(last.incident, incident))) return last;
    const occurrence = { incident, count: 0 };
    alike.push(occurrence);
    this.occurrences.push(occurrence);
    return occurrence;
  }

  /** How many different findings there have been, shown or not. */
  get variety(): number {
    return this.byKey.size;
  }

  diagnostics(): Diagnostic[] {
    const causes = this.occurrences.filter((each, index) => !followsInCommand(each.incident, index, this.occurrences));
    const merged = new Map<string, Occurrence>();
    for (const { incident, count } of causes) {
      if (causes.some((cause) => leftUnwritten(cause.incident, incident))) continue;
      getOrAdd(merged, keyOf(incident), () => ({ incident, count: 0 })).count += count;
    }
    return [...merged.values()].map(toDiagnostic);
  }
}

function keyOf({ kind, locations }: Incident): string {
  const lines = locations.slice(0, 2).map(({ file, line }) => `${line}:${file}`);
  return [kind, ...new Set(lines.sort())].join('\n');
}

function isSameCase(first: Incident, second: Incident): boolean {
  return first.memory === second.memory && commandOf(first) === commandOf(second) && !second.inventsValue;
}

function commandOf({ commands }: Incident): number | undefined {
  return commands.at(-1);
}

function isLocalRead({ kind, memory }: Incident): boolean {
  return kind === 'uninitialized-read' && memory?.allocation === undefined;
}

/** Whether another problem in the same launch explains this one. */
function followsInCommand(incident: Incident, index: number, all: readonly Occurrence[]): boolean {
  const { kind, workItems } = incident;
  if (workItems.length === 0 || kind.startsWith('missing-')) return false;
  return all.some(({ incident: other }, otherIndex) => {
    if (commandOf(other) !== commandOf(incident) || other.kind === kind) return false;
    // Work-items that miss a barrier race, and read local memory too early.
    if (other.kind === 'barrier-divergence') return kind === 'data-race' || isLocalRead(incident);
    if (otherIndex > index || !other.inventsValue || (other.memory && other.memory === incident.memory)) return false;
    return !isLocalRead(other) || (kind !== 'data-race' && kind !== 'barrier-divergence');
  });
}

/** Memory looks uninitialised when its write came too late, went astray or was never made. */
function leftUnwritten(cause: Incident, read: Incident): boolean {
  if (read.kind !== 'uninitialized-read' || cause.kind === read.kind || cause.severity !== 'error') return false;
  const isEarlier = (commandOf(cause) ?? 0) <= (commandOf(read) ?? 0);
  if (cause.memory === read.memory) return isEarlier || cause.kind.startsWith('missing-');
  return isEarlier && (cause.spoils ?? []).some((memory) => memory === read.memory);
}

function toDiagnostic({ incident, count }: Occurrence): Diagnostic {
  const { severity, kind, locations, notes, commands, workItems, memory } = incident;
  const message = count > 1 ? `${incident.message} (${count.toLocaleString('en-US')} times)` : incident.message;
  return {
    severity,
    kind,
    message,
    locations,
    notes,
    finding: { count, commands, workItems, allocation: memory?.allocation?.id },
  };
}
