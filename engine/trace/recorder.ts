import { present } from '../expect.ts';
import type { DeviceDescription } from '../runtime/device.ts';
import type { Allocation } from '../runtime/memory/allocations.ts';
import type { HostWait, Observers, RunObserver, Transfer } from '../runtime/observers.ts';
import type { Command, Queue } from '../runtime/schedule/command.ts';
import type { Edge } from '../runtime/schedule/ordering.ts';
import type { Period } from '../runtime/schedule/timing.ts';
import { Positions } from './positions.ts';
import { TRACE_LIMITS, type TraceRecord } from './records.ts';
import { bytesOf, edgeRecord, kindOf, stepsOf, usesOf } from './summarize.ts';

/**
 * Follows a run on the program's thread. It sends what one import gathered together, before the program goes on, since
 * the program may never call again: so a crash or Stop loses nothing.
 */
export class TraceRecorder implements RunObserver {
  private held: TraceRecord[] = [];
  private readonly origin = performance.now();
  private readonly positions = new Positions((record) => this.held.push(record));
  private readonly knownDevices = new Set<number>();
  private readonly unfinished = new Set<number>();
  private readonly counts = { commands: 0, details: 0 };
  private isCut = false;

  constructor(
    private readonly observers: Observers,
    private readonly send: (records: readonly TraceRecord[]) => void,
  ) {}

  queueCreated(queue: Queue, { backend, name, simulated }: DeviceDescription): void {
    const { id, device, inOrder } = queue;
    if (!this.hasRoom('details', 1)) return;
    if (!this.knownDevices.has(device)) this.held.push(['device', { index: device, backend, name, simulated }]);
    this.knownDevices.add(device);
    this.held.push(['queue', { id, device, inOrder }]);
  }

  allocated({ id, kind, size, location, elements }: Allocation): void {
    if (kind === 'internal' || !this.hasRoom('details', 1)) return;
    this.held.push(['allocated', { id, kind, size, location, elements: present(elements) }]);
  }

  freed({ id }: Allocation): void {
    if (id > 0 && !this.isCut) this.held.push(['freed', id]);
  }

  submitted(command: Command, edges: readonly Edge[]): void {
    const kind = kindOf(command);
    if (!kind || !this.hasRoom('commands', 1) || !this.hasRoom('details', edges.length)) return;
    const { id, queue, location, times } = command;
    const step = stepsOf(command)[0];
    this.unfinished.add(id);
    this.held.push([
      'command',
      id,
      kind,
      queue?.id ?? 0,
      this.positions.ofLocation(location),
      this.time(times.submitted),
      step?.kind === 'launch' ? this.positions.ofLaunch(step, command.statedShape) : 0,
      bytesOf(command),
      usesOf(command),
      edges.map(edgeRecord),
    ]);
  }

  completed({ id, times: { started, ended, timing = 'measured' } }: Command): void {
    if (this.unfinished.delete(id)) {
      this.held.push(['ended', id, this.time(present(started)), this.time(present(ended)), timing]);
    }
  }

  transferred(transfer: Transfer): void {
    if (!this.hasRoom('details', 1) && !this.unfinished.has(transfer.command)) return;
    this.held.push([
      'transfer',
      { ...transfer, started: this.time(transfer.started), ended: this.time(transfer.ended) },
    ]);
  }

  batchEnded(device: number, { started, ended }: Period, prepareMs: number): void {
    if (this.hasRoom('details', 1)) this.held.push(['batch', device, this.time(started), this.time(ended), prepareMs]);
  }

  hostWaited({ goal, id, location, started, ended }: HostWait): void {
    if (!this.hasRoom('details', 1)) return;
    this.held.push(['wait', goal, id, this.positions.ofLocation(location), this.time(started), this.time(ended)]);
  }

  importEnding(): void {
    if (this.held.length === 0) return;
    this.send(this.held);
    this.held = [];
    // The rest of the run is then as fast as one that is not traced.
    if (this.isCut && this.unfinished.size === 0) this.observers.all.delete(this);
  }

  private hasRoom(limit: keyof typeof TRACE_LIMITS, count: number): boolean {
    if (!this.isCut && (this.counts[limit] += count) > TRACE_LIMITS[limit]) {
      this.isCut = true;
      this.held.push(['cut']);
    }
    return !this.isCut;
  }

  /** To a tenth of a microsecond, which keeps its text short. */
  private time(now: number): number {
    return Math.round((now - this.origin) * 1e4) / 1e4;
  }
}
