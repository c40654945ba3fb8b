import { present } from '../../expect.ts';
import type { Device, DeviceFailure, DeviceOperation, DeviceOutcome, Submission } from '../device.ts';
import type { RunEvent } from '../events.ts';
import { FatalError } from '../fatal.ts';
import type { Region } from '../memory/allocations.ts';
import { hostSpan } from '../memory/coherence.ts';
import { afterCopy, missingFrom, type Places } from '../memory/copies.ts';
import { SyclError } from '../sycl-error.ts';
import { Batch, type DeviceState, type MemorySystem } from './batch.ts';
import type { Command, Queue, Step } from './command.ts';

/** What a lane tells the scheduler. */
export interface LaneListener {
  complete(command: Command): void;
  deliverMessages(bytes: Uint8Array): void;
  fail(queue: Queue, error: SyclError): void;
  emit(event: RunEvent): void;
}

interface Download {
  readonly region: Region;
  readonly place: Places;
}

/** Bounds how long the first command of a batch waits to be seen complete. */
const MAX_BATCH_STEPS = 4096;

/**
 * Feeds one device its ready commands, in order. One submission is under way at a time, and the commands that become
 * ready meanwhile form the next, so a long run of small kernels costs few round trips.
 */
export class Lane {
  private readonly waiting: { readonly command: Command; readonly steps: readonly Step[]; next: number }[] = [];
  private readonly downloads = new Map<string, Download>();
  private current?: { readonly submission: Submission; readonly onEnd: (outcome: DeviceOutcome) => void };

  constructor(
    private readonly device: Device,
    readonly state: DeviceState,
    private readonly system: MemorySystem,
    private readonly listener: LaneListener,
  ) {}

  get isBusy(): boolean {
    return this.current !== undefined;
  }

  enqueue(command: Command, steps: readonly Step[]): void {
    this.waiting.push({ command, steps, next: 0 });
  }

  requestDownload(region: Region, place: Places): void {
    this.downloads.set(`${region.address} ${region.size} ${place}`, { region, place });
  }

  /** Never blocks. Says whether anything changed that others may be waiting for. */
  advance(): boolean {
    if (!this.current) return this.startDownloads() || this.startBatch();
    const { submission, onEnd } = this.current;
    const outcome = submission.poll();
    if (!outcome) return false;
    this.current = undefined;
    onEnd(outcome);
    return true;
  }

  /** Whether `advance` has downloads to start, which another lane or the host asked for after its last turn. */
  get owesDownloads(): boolean {
    return !this.current && this.downloads.size > 0;
  }

  private startDownloads(): boolean {
    if (this.downloads.size === 0) return false;
    const mirror = present(this.state.mirror).place;
    const reads = [...this.downloads.values()].flatMap(({ region, place }) =>
      missingFrom(region.allocation.copies, region, place)
        .filter((run) => run.places & mirror)
        .map((run) => ({ allocation: region.allocation, run, place })),
    );
    this.downloads.clear();
    this.readBack(
      reads.map(({ allocation, run, place }) => ({
        kind: 'read',
        address: run.address,
        host: hostSpan(allocation, run, place),
      })),
      () => {
        for (const { allocation, run, place } of reads) allocation.copies = afterCopy(allocation.copies, run, place);
      },
    );
    return true;
  }

  /** Results that cannot be read are lost, so a failure here ends the program. */
  private readBack(operations: readonly DeviceOperation[], onRead: () => void): void {
    const onEnd = ({ failure }: DeviceOutcome): void => {
      if (failure) throw new FatalError([failure.diagnostic]);
      onRead();
    };
    if (operations.length === 0) onRead();
    else this.current = { submission: this.device.submit(operations), onEnd };
  }

  private startBatch(): boolean {
    if (this.waiting.length === 0) return false;
    const batch = new Batch(this.state, this.system);
    const taken = this.fill(batch);
    if (batch.operations.length === 0) return taken > 0;
    const started = performance.now();
    const onEnd = (outcome: DeviceOutcome): void => this.endBatch(batch, outcome, started);
    this.current = { submission: this.device.submit(batch.seal()), onEnd };
    return true;
  }

  /** Gives the number of commands that it took whole. */
  private fill(batch: Batch): number {
    let taken = 0;
    for (const entry of this.waiting) {
      const { command, steps } = entry;
      const started = performance.now();
      while (entry.next < steps.length && batch.add(command, present(steps[entry.next]))) entry.next++;
      if (entry.next < steps.length) break;
      taken++;
      command.state = 'running';
      if (batch.operations.length > 0) {
        batch.commands.push(command);
      } else {
        command.times.started ??= started;
        this.listener.complete(command);
      }
      if (batch.steps.length >= MAX_BATCH_STEPS) break;
    }
    this.waiting.splice(0, taken);
    return taken;
  }

  private endBatch(batch: Batch, outcome: DeviceOutcome, started: number): void {
    for (const code of outcome.generated ?? []) this.listener.emit({ kind: 'generated-code', code });
    this.reportSteps(batch, outcome.launchMs, started);
    if (outcome.failure) this.fail(batch, outcome.failure);
    else batch.commit();

    const written = batch.messageBuffers.filter((buffer) => !buffer.isEmpty);
    this.readBack(this.state.mirror ? written.map((buffer) => buffer.readRecords()) : [], () => {
      for (const buffer of written) this.listener.deliverMessages(buffer.contents());
      for (const buffer of batch.messageBuffers) buffer.free();
      for (const command of batch.commands) this.listener.complete(command);
    });
  }

  /** Devices time launches alone, so the batch's copies and fills share what is left of its time. */
  private reportSteps(batch: Batch, launchMs: readonly number[], started: number): void {
    const { backend, name, simulated } = this.device.description;
    const transfers = batch.steps.filter(({ step }) => step.kind !== 'launch').length;
    const spareMs = Math.max(0, performance.now() - started - launchMs.reduce((sum, ms) => sum + ms, 0));
    let clock = started;
    let launches = 0;
    for (const { command, step } of batch.steps) {
      const ms = step.kind === 'launch' ? launchMs[launches++] : spareMs / transfers;
      if (ms === undefined) return;
      command.times.started ??= clock;
      command.times.ended = clock += ms;
      if (step.kind !== 'launch') continue;
      const { kernel, image } = step.code;
      const launch = { kernel: kernel.name, backend, device: name, simulated, image: image.target, ms };
      this.listener.emit({ kind: 'launch', launch });
    }
  }

  private fail(batch: Batch, { error, diagnostic }: DeviceFailure): void {
    if (error === 'fatal') throw new FatalError([diagnostic]);
    batch.rollBack();
    // A program that never asks for asynchronous errors must not take its results for good ones.
    this.listener.emit({ kind: 'diagnostic', diagnostic });
    for (const queue of new Set(batch.steps.map(({ command }) => present(command.queue)))) {
      this.listener.fail(queue, new SyclError(error, diagnostic.message));
    }
  }
}
