import { now } from '../../clock.ts';
import { present } from '../../expect.ts';
import { Fifo } from '../../fifo.ts';
import type { Device, DeviceFailure, DeviceOperation, DeviceOutcome, Submission } from '../device.ts';
import type { RunEvent } from '../events.ts';
import { FatalError } from '../fatal.ts';
import { hostSpan, type Need } from '../memory/coherence.ts';
import { afterCopy, missingFrom, type Places } from '../memory/copies.ts';
import { SyclError } from '../sycl-error.ts';
import { BatchReporter } from './batch-report.ts';
import { Batch, type DeviceState, type MemorySystem } from './batch.ts';
import type { Command, Queue, Step } from './command.ts';
import { DirectLane } from './direct-lane.ts';
import type { PlannedTransfer } from './mirror.ts';
import { periodOf, type Period } from './timing.ts';

/** What a lane tells the scheduler. */
export interface LaneListener {
  complete(command: Command): void;
  deliverMessages(bytes: Uint8Array): void;
  fail(queue: Queue, error: SyclError): void;
  emit(event: RunEvent): void;
  /** Whether the device must be idle when this command completes. */
  endsBatch(command: Command): boolean;
}

/** Bounds how long the first command of a batch waits to be seen complete. */
const MAX_BATCH_PARTS = 4096;

/**
 * Feeds one device its ready commands, in order. One submission is under way at a time, and the commands that become
 * ready meanwhile form the next, so a long run of small kernels costs few round trips.
 */
export class Lane {
  readonly direct: DirectLane | undefined;
  private readonly waiting = new Fifo<{ readonly command: Command; readonly steps: readonly Step[]; next: number }>();
  private readonly downloads: Need[] = [];
  private readonly reporter: BatchReporter;
  private current?: { readonly submission: Submission; readonly onEnd: (outcome: DeviceOutcome) => void };

  constructor(
    private readonly device: Device,
    readonly state: DeviceState,
    private readonly system: MemorySystem,
    private readonly listener: LaneListener,
  ) {
    this.reporter = new BatchReporter(device.description, state, system.observers, (event) => listener.emit(event));
    this.direct = device.direct && new DirectLane(device.direct, this.reporter);
  }

  get isBusy(): boolean {
    return this.current !== undefined;
  }

  enqueue(command: Command, steps: readonly Step[]): void {
    this.waiting.push({ command, steps, next: 0 });
  }

  /** Whether its device's mirror is one of these places. */
  isAmong(places: Places): boolean {
    return ((this.state.mirror?.place ?? 0) & places) !== 0;
  }

  requestDownload(need: Need): void {
    this.downloads.push(need);
  }

  /** Never blocks. Says whether anything changed that others may be waiting for. */
  advance(mayStart: boolean): boolean {
    if (!this.current) return mayStart && (this.startDownloads() || this.startBatch());
    const { submission, onEnd } = this.current;
    const outcome = submission.poll();
    if (!outcome) return false;
    this.current = undefined;
    onEnd(outcome);
    return true;
  }

  /** Whether `advance` has downloads to start, which another lane or the host asked for after its last turn. */
  get owesDownloads(): boolean {
    return !this.current && this.downloads.length > 0;
  }

  private startDownloads(): boolean {
    if (this.downloads.length === 0) return false;
    const needs = this.downloads.splice(0);
    // A batch that failed meanwhile may have left the device without what was asked of it.
    const reads = needs.flatMap(({ region, place, command }) =>
      missingFrom(region.allocation.copies, region, place)
        .filter((run) => this.isAmong(run.places))
        .map((run) => ({ allocation: region.allocation, run, place, command })),
    );
    this.readBack(
      reads.map(({ allocation, run, place }) => ({
        kind: 'read',
        address: run.address,
        host: hostSpan(allocation, run, place),
      })),
      (period) => {
        for (const need of needs) this.system.coherence.stopAwaiting(need);
        for (const { allocation, run, place } of reads) allocation.copies = afterCopy(allocation.copies, run, place);
        const transfers = reads.map(({ command, allocation, run }): PlannedTransfer => ({
          command,
          allocation: allocation.id,
          bytes: run.size,
          direction: 'to-host',
        }));
        this.reporter.report({ parts: transfers, commands: [] }, { launchMs: [] }, period);
      },
    );
    return true;
  }

  /** Results that cannot be read are lost, so a failure here ends the program. */
  readBack(operations: readonly DeviceOperation[], onRead?: (period: Period) => void): void {
    const started = now();
    const onEnd = (outcome: DeviceOutcome): void => {
      if (outcome.failure) throw new FatalError([outcome.failure.diagnostic]);
      onRead?.(periodOf(outcome, started));
    };
    if (operations.length === 0) onEnd({ launchMs: [] });
    else this.current = { submission: this.device.submit(operations), onEnd };
  }

  private startBatch(): boolean {
    if (!this.waiting.peek()) return false;
    const batch = new Batch(this.state, this.system);
    const taken = this.fill(batch);
    if (batch.operations.length === 0) return taken > 0;
    const started = now();
    const onEnd = (outcome: DeviceOutcome): void => this.endBatch(batch, outcome, started);
    this.current = { submission: this.device.submit(batch.seal()), onEnd };
    return true;
  }

  /** Gives the number of commands that it took whole. */
  private fill(batch: Batch): number {
    let taken = 0;
    for (let entry = this.waiting.peek(); entry; entry = this.waiting.peek()) {
      const { command, steps } = entry;
      const started = batch.operations.length === 0 ? now() : undefined;
      while (entry.next < steps.length && batch.add(command, present(steps[entry.next]))) entry.next++;
      if (entry.next < steps.length) break;
      this.waiting.shift();
      taken++;
      command.state = 'running';
      if (batch.operations.length > 0) {
        batch.commands.push(command);
      } else {
        command.times.started ??= started;
        this.listener.complete(command);
      }
      if (batch.parts.length >= MAX_BATCH_PARTS || this.listener.endsBatch(command)) break;
    }
    return taken;
  }

  private endBatch(batch: Batch, outcome: DeviceOutcome, started: number): void {
    for (const code of outcome.generated ?? []) this.listener.emit({ kind: 'generated-code', code });
    for (const diagnostic of outcome.warnings ?? []) this.listener.emit({ kind: 'diagnostic', diagnostic });
    this.reporter.report(batch, outcome, periodOf(outcome, started));
    if (outcome.failure) this.fail(batch, outcome.failure);
    else batch.commit();

    const written = batch.messageBuffers.filter((buffer) => !buffer.isEmpty);
    this.readBack(this.state.mirror ? written.map((buffer) => buffer.readRecords()) : [], () => {
      for (const buffer of written) this.listener.deliverMessages(buffer.contents());
      for (const buffer of batch.messageBuffers) buffer.free();
      for (const command of batch.commands) this.listener.complete(command);
    });
  }

  private fail(batch: Batch, { error, diagnostic }: DeviceFailure): void {
    if (error === 'fatal') {
      // Those before the one to blame did end, and a trace should say so.
      for (const command of batch.commands) if (command.times.timing) this.listener.complete(command);
      throw new FatalError([diagnostic]);
    }
    const commands = batch.parts.flatMap((part) => ('step' in part ? [part.command] : []));
    for (const { times } of commands) times.timing = 'failed';
    batch.rollBack();
    // A program that never asks for asynchronous errors must not take its results for good ones.
    this.listener.emit({ kind: 'diagnostic', diagnostic });
    for (const queue of new Set(commands.map((command) => present(command.queue)))) {
      this.listener.fail(queue, new SyclError(error, diagnostic.message));
    }
  }
}
