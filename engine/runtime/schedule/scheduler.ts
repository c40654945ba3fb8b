import { now } from '../../clock.ts';
import type { SourceLocation } from '../../diagnostic.ts';
import { present } from '../../expect.ts';
import { Fifo } from '../../fifo.ts';
import type { Device, ProgramMemory } from '../device.ts';
import type { RunEvent } from '../events.ts';
import { FatalError } from '../fatal.ts';
import { Allocations } from '../memory/allocations.ts';
import { Coherence, noteWrite, type RequestDownload } from '../memory/coherence.ts';
import { ARENA, mirrorPlace, USER_MEMORY } from '../memory/copies.ts';
import { ProgramView } from '../memory/program-view.ts';
import type { Observers } from '../observers.ts';
import type { SyclError } from '../sycl-error.ts';
import type { MemorySystem } from './batch.ts';
import type { Command, CommandSpec, HostWork } from './command.ts';
import { Graph } from './graph.ts';
import { Lane, type LaneListener } from './lane.ts';
import { SnapshotTaker, type SnapshotRequest } from './snapshot.ts';
import { Temporaries } from './temporaries.ts';

/** Something that only the program can do. Its wait loop asks for these, since an import never calls it. */
export type Job =
  | { readonly kind: 'messages'; readonly bytes: Uint8Array }
  | { readonly kind: 'error'; readonly queue: number; readonly error: SyclError }
  | { readonly kind: 'host-task'; readonly command: number };

interface HostCommand {
  readonly command: Command;
  readonly work: HostWork;
}

/** Runs the graph: device commands go to their lanes, and host commands start once their data has arrived. */
export class Scheduler {
  readonly graph: Graph;
  readonly system: MemorySystem;
  readonly temporaries: Temporaries;
  private readonly lanes: readonly Lane[];
  private readonly readyOnHost = new Fifo<HostCommand>();
  /** Only a lane can bring their data, so they are tried again only when one has got on. */
  private awaitingData: HostCommand[] = [];
  private readonly reports = new Fifo<Job>();
  private readonly hostTasks = new Fifo<Job>();
  private snapshot?: SnapshotTaker;
  private lastId = 0;

  constructor(
    devices: readonly Device[],
    memory: ProgramMemory,
    private readonly emit: (event: RunEvent) => void,
    readonly observers: Observers,
  ) {
    this.graph = new Graph((command) => this.dispatch(command), observers);
    const view = new ProgramView(memory);
    const requestDownload: RequestDownload = (holders, need) => {
      const holder = this.lanes.find((lane) => lane.isAmong(holders));
      present(holder, 'the device that holds an allocation').requestDownload(need);
    };
    const coherence = new Coherence(view, requestDownload, observers);
    this.system = { view, coherence, observers, allocations: new Allocations(memory, observers) };
    this.temporaries = new Temporaries(this.system.allocations);

    const listener: LaneListener = {
      complete: (command) => this.graph.complete(command),
      deliverMessages: (bytes) => this.reports.push({ kind: 'messages', bytes }),
      fail: (queue, error) => this.reports.push({ kind: 'error', queue: queue.id, error }),
      emit,
      endsBatch: ({ id }) => id === this.snapshot?.request.command,
    };
    let mirrors = 0;
    this.lanes = devices.map((device, index) => {
      const mirror = device.sharesHostMemory ? undefined : { place: mirrorPlace(mirrors++) };
      return new Lane(device, { index, loadedImages: new Set(), mirror }, this.system, listener);
    });
  }

  /** Before the program starts. */
  requestSnapshot(request: SnapshotRequest): void {
    this.snapshot = new SnapshotTaker(request, this.system.view, (facts, bytes) =>
      this.emit({ kind: 'snapshot', facts, bytes }),
    );
    this.observers.all.add(this.snapshot);
  }

  /** 0 is no command: the id of an event that was never submitted. */
  newCommandId(): number {
    return ++this.lastId;
  }

  submit(spec: CommandSpec): Command {
    const command = this.runDirectly(spec) ?? this.graph.add(spec);
    this.advance();
    return command;
  }

  /** Starts and ends whatever can be, without blocking. */
  advance(): void {
    if (this.graph.pending.size === 0 && !this.snapshot) return;
    let changed = true;
    while (changed || (this.mayStart() && this.lanes.some((lane) => lane.owesDownloads))) {
      changed = this.snapshot?.advance(this.lanes) ?? false;
      for (const lane of this.lanes) changed = lane.advance(this.mayStart()) || changed;
      if (changed && this.awaitingData.length > 0) {
        this.awaitingData = this.awaitingData.filter((each) => !this.startOnHost(each));
      }
      for (let next = this.readyOnHost.shift(); next; next = this.readyOnHost.shift()) {
        if (this.startOnHost(next)) changed = true;
        else this.awaitingData.push(next);
      }
    }
  }

  /** Printed text and errors come first, so that they appear before the wait for their command ends. */
  nextStep(isOver: () => boolean): Job | 'over' | 'busy' | 'stuck' {
    this.advance();
    const report = this.reports.shift();
    if (report) return report;
    if (!this.mayStart()) return 'busy';
    if (isOver()) return 'over';
    return this.hostTasks.shift() ?? (this.lanes.some((lane) => lane.isBusy) ? 'busy' : 'stuck');
  }

  /** Explains a wait that is `stuck`. */
  deadlock(waitLocation: SourceLocation | undefined): FatalError {
    const holders = [...this.graph.pending.values()].flatMap(({ work, state, dependents, location }) =>
      work.kind === 'host-accessor' && state === 'running' && dependents.length > 0 ? [location] : [],
    );
    const message =
      holders.length > 0
        ? 'this wait can never end: it needs a buffer that a live host_accessor still holds. ' +
          'Destroy the host_accessor first, for example by giving it a block of its own'
        : 'this wait can never end: a host task is waiting for itself, or for a command that depends on it';
    const accessors = holders.filter((location) => location !== undefined);
    const locations = waitLocation ? [waitLocation, ...accessors] : accessors;
    const notes = accessors.map((location) => ({ message: 'the host_accessor was made here', location }));
    return new FatalError([{ severity: 'error', kind: 'deadlock', message, locations, notes }]);
  }

  private mayStart(): boolean {
    return !this.snapshot?.isDue;
  }

  private runDirectly(spec: CommandSpec): Command | undefined {
    const { work } = spec;
    if (work.kind !== 'device' || this.graph.pending.size > 0 || !this.mayStart()) return undefined;
    const direct = this.lanes[work.device]?.direct;
    const step = direct?.accept(work.steps);
    return direct && step && this.graph.passThrough(spec, (times) => direct.run(step, times));
  }

  private dispatch(command: Command): void {
    const { work } = command;
    if (work.kind === 'device') present(this.lanes[work.device]).enqueue(command, work.steps);
    else this.readyOnHost.push({ command, work });
  }

  private bringData({ id: command, accesses }: Command, work: HostWork): boolean {
    const { coherence } = this.system;
    if (work.kind === 'release') return true;
    if (work.kind === 'update-host') return coherence.bringToHost({ region: work.region, place: USER_MEMORY, command });
    // The accessors of a host task point into the arena, as those of a kernel do.
    const place = work.kind === 'host-task' ? ARENA : work.place;
    if (accesses.filter(({ region }) => !coherence.bringToHost({ region, place, command })).length > 0) return false;
    for (const { region, writes } of accesses) if (writes) noteWrite(region, place);
    return true;
  }

  private startOnHost({ command, work }: HostCommand): boolean {
    if (!this.mayStart() || !this.bringData(command, work)) return false;
    command.state = 'running';
    command.times.started = now();
    if (work.kind === 'host-task') this.hostTasks.push({ kind: 'host-task', command: command.id });
    else if (work.kind !== 'host-accessor') this.graph.complete(command);
    return true;
  }
}
