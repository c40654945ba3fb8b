import type { SourceLocation } from '../diagnostic.ts';
import { present } from '../expect.ts';
import type { CommandRecord, EdgeRecord, TracedDevice, TracedLaunch, TracedQueue, TraceRecord } from './records.ts';
import type { Entry, Trace, TracedAllocation, TracedBatch, TracedCommand, TracedEdge } from './trace.ts';

/** Puts a trace together from its records, and adds the order that the host's waits give. */
export class TraceBuilder {
  private readonly entries: Entry[] = [];
  private readonly commands = new Map<number, TracedCommand>();
  private readonly allocations = new Map<number, TracedAllocation>();
  private readonly queues = new Map<number, TracedQueue>();
  private readonly devices = new Map<number, TracedDevice>();
  private readonly batches: TracedBatch[] = [];
  private isCut = false;
  private readonly locations: SourceLocation[] = [];
  private readonly launches: TracedLaunch[] = [];
  /** For each queue, the positions of the commands that neither a wait nor another of its commands follows yet. */
  private readonly loose = new Map<number, Set<number>>();
  private readonly awaited = new Set<number>();
  /** The position of the last entry that the host had to wait for. */
  private hostFence?: number;

  constructor(private readonly variableAt?: (location: SourceLocation) => string | undefined) {}

  add(records: readonly TraceRecord[]): void {
    for (const record of records) this.addRecord(record);
  }

  /** Later records add nothing to it, except the times and transfers of its commands. */
  build(): Trace {
    return {
      entries: [...this.entries],
      commands: new Map(this.commands),
      allocations: new Map(this.allocations),
      queues: new Map(this.queues),
      devices: new Map(this.devices),
      batches: [...this.batches],
      isCut: this.isCut,
    };
  }

  private addRecord(record: TraceRecord): void {
    switch (record[0]) {
      case 'command':
        this.addCommand(record);
        break;
      case 'location':
        this.locations.push(record[1]);
        break;
      case 'launch':
        this.launches.push(record[1]);
        break;
      case 'device':
        this.devices.set(record[1].index, record[1]);
        break;
      case 'queue':
        this.queues.set(record[1].id, record[1]);
        this.loose.set(record[1].id, new Set());
        break;
      case 'allocated': {
        const { id, location } = record[1];
        const variable = location && this.variableAt?.(location);
        this.allocations.set(id, { ...record[1], variable, start: this.entries.length });
        break;
      }
      case 'freed':
        present(this.allocations.get(record[1])).end = this.entries.length;
        break;
      case 'ended': {
        const [, id, started, ended, timing] = record;
        present(this.commands.get(id)).period = { started, ended, timing };
        break;
      }
      case 'transfer':
        present(this.commands.get(record[1].command)).transfers.push(record[1]);
        break;
      case 'batch': {
        const [, device, started, ended, prepareMs] = record;
        this.batches.push({ device, started, ended, prepareMs });
        break;
      }
      case 'wait':
        this.addWait(record);
        break;
      case 'cut':
        this.isCut = true;
    }
  }

  private addCommand([, id, kind, queue, location, submitted, launch, bytes, uses, edges]: CommandRecord): void {
    const loose = this.loose.get(queue);
    const distinct = edges.length > 1 ? [...new Map(edges.map((edge) => [edge.join(), edge])).values()] : edges;
    // A barrier follows all of its queue, and other edges already lead from most of that.
    const isTelling = ({ from, reason }: TracedEdge): boolean =>
      reason.kind !== 'barrier' || this.entries[from]?.kind === 'barrier' || loose?.has(from) === true;
    const command: TracedCommand = {
      position: this.entries.length,
      id,
      kind,
      queue: this.queues.get(queue),
      location: this.locations[location - 1],
      submitted,
      launch: this.launches[launch - 1],
      bytes,
      uses: uses.map((use) => ({ allocation: Math.abs(use), writes: use < 0 })),
      edges: this.withHostOrder(distinct.map((edge) => this.edgeOf(edge)).filter(isTelling)),
      transfers: [],
    };
    this.entries.push(command);
    this.commands.set(id, command);
    for (const { from } of command.edges) loose?.delete(from);
    loose?.add(command.position);
    if (kind === 'host-accessor' || kind === 'write-back') this.hostFence = command.position;
  }

  /** One that has nothing new to wait for is left out. */
  private addWait([, goal, id, location, started, ended]: TraceRecord & { 0: 'wait' }): void {
    const command = goal === 'command' ? this.commands.get(id) : undefined;
    const loose = this.loose.get(goal === 'queue' ? id : (command?.queue?.id ?? 0));
    const positions = (command ? [command.position] : [...(loose ?? [])]).filter((from) => !this.awaited.has(from));
    if (positions.length === 0) return;
    for (const from of positions) {
      loose?.delete(from);
      this.awaited.add(from);
    }
    const position = this.entries.length;
    this.entries.push({
      position,
      kind: 'wait',
      queue: goal === 'queue' ? this.queues.get(id) : undefined,
      location: this.locations[location - 1],
      edges: this.withHostOrder(positions.map((from) => ({ from, reason: { kind: 'awaited' } }))),
      period: { started, ended, timing: 'measured' },
    });
    this.hostFence = position;
  }

  private edgeOf(edge: EdgeRecord): TracedEdge {
    const from = present(this.commands.get(edge[0]), 'the earlier command of an edge').position;
    return {
      from,
      reason: edge.length === 2 ? { kind: edge[1] } : { kind: 'accessor', hazard: edge[1], allocation: edge[2] },
    };
  }

  /** Every entry since the fence follows it, so an edge from any of those says enough. */
  private withHostOrder(edges: readonly TracedEdge[]): readonly TracedEdge[] {
    const fence = this.hostFence;
    if (fence === undefined || edges.some(({ from }) => from >= fence)) return edges;
    return [...edges, { from: fence, reason: { kind: 'host-order' } }];
  }
}
