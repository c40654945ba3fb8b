import type { SourceLocation } from '../diagnostic.ts';
import { present } from '../expect.ts';
import type { DeviceDescription } from '../runtime/device.ts';
import type { Allocation } from '../runtime/memory/allocations.ts';
import type { HostWait, Observers, RunObserver, Transfer } from '../runtime/observers.ts';
import type { Command, Queue } from '../runtime/schedule/command.ts';
import type { Edge } from '../runtime/schedule/ordering.ts';
import type { Period } from '../runtime/schedule/timing.ts';
import { TRACE_LIMITS, type TraceRecord } from './records.ts';
import { bytesOf, edgeRecord, kindOf, launchOf, stepsOf, usesOf } from './summarize.ts';

/**
 * Follows a run on the program's thread. It sends what one import gathered together, before the program goes on, since
 * the program may never call again: so a crash or Stop loses nothing.
 */
export class TraceRecorder implements RunObserver {
  private held: TraceRecord[] = [];
  private readonly origin = performance.now();
  private readonly positions = { location: new Map<string, number>(), launch: new Map<string, number>() };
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
    const [place, launch] = [this.locationPosition(location), this.launchPosition(command)];
    const facts = [launch, bytesOf(command), usesOf(command), edges.map(edgeRecord)] as const;
    this.unfinished.add(id);
    this.held.push(['command', id, kind, queue?.id ?? 0, place, this.time(times.submitted), ...facts]);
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
    this.held.push(['wait', goal, id, this.locationPosition(location), this.time(started), this.time(ended)]);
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

  private locationPosition(location: SourceLocation | undefined): number {
    if (!location) return 0;
    return this.position(`${location.line} ${location.column} ${location.file}`, ['location', location]);
  }

  private launchPosition(command: Command): number {
    const [step] = stepsOf(command);
    if (step?.kind !== 'launch') return 0;
    const launch = launchOf(step, command.statedShape);
    const { space, stated, reachesAllUsm } = launch;
    const key = [step.launch.kernel.key, space.global, space.local, stated?.global, reachesAllUsm].join(' ');
    return this.position(key, ['launch', launch]);
  }

  /** Sends a record the first time that its key is seen. */
  private position(key: string, record: TraceRecord & { 0: 'location' | 'launch' }): number {
    const positions = this.positions[record[0]];
    if (!positions.has(key)) {
      positions.set(key, positions.size + 1);
      this.held.push(record);
    }
    return present(positions.get(key));
  }
}
