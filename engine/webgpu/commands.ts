import type { Extent } from '../ir/kernel.ts';
import { roundUp } from '../ir/types.ts';
import { BufferUsage } from './flags.ts';
import { createLaunchTimer, type LaunchTimer } from './launch-timer.ts';
import { Readbacks } from './readbacks.ts';
import { Watchdog } from './watchdog.ts';

const RECORDS_BYTES = 1 << 20;
/** Every adapter can bind a buffer at a multiple of this. */
export const RECORD_ALIGNMENT = 256;

export interface Dispatch {
  readonly record: Uint8Array;
  readonly groups: Extent;
}

/** Gathers commands into few submissions, with the small records that they read. */
export class Commands {
  /** Bound with a dynamic offset. Each submission fills it anew, which the queue's order makes safe. */
  readonly records: GPUBuffer;
  readonly readbacks: Readbacks;
  readonly timer: LaunchTimer;
  readonly watchdog = new Watchdog();
  private readonly recordBytes = new Uint8Array(RECORDS_BYTES);
  private recordsEnd = 0;
  private open?: GPUCommandEncoder;
  /** How many timed passes each unfinished launch has. */
  private readonly passCounts: number[] = [];
  private readonly launchMs: number[] = [];

  constructor(readonly device: GPUDevice) {
    const usage = BufferUsage.uniform | BufferUsage.storage | BufferUsage.copyDestination;
    this.records = device.createBuffer({ size: RECORDS_BYTES, usage });
    this.readbacks = new Readbacks(device);
    this.timer = createLaunchTimer(device, this.readbacks);
  }

  /** Do not keep it: anything else here may submit it. */
  get encoder(): GPUCommandEncoder {
    return (this.open ??= this.device.createCommandEncoder());
  }

  /** Submits if need be, so that records of this many bytes will go into the same submission. */
  makeRoom(bytes: number): void {
    if (this.recordsEnd + bytes > RECORDS_BYTES) this.submit();
  }

  /** Gives the offset of a copy of `bytes` in `records`. There must be room. */
  addRecord(bytes: Uint8Array): number {
    const offset = this.recordsEnd;
    this.recordBytes.set(bytes, offset);
    this.recordsEnd = roundUp(offset + bytes.length, RECORD_ALIGNMENT);
    return offset;
  }

  /** One timed launch, of a dispatch for each record. When those outgrow a submission, it takes several passes. */
  launch(pipeline: GPUComputePipeline, bindings: GPUBindGroup, dispatches: Iterable<Dispatch>): void {
    // The GPU starts on the first launches while the later ones are encoded, which takes about as long as a small kernel.
    const earlier = this.passCounts.length;
    if (earlier > 1 && Number.isInteger(Math.log2(earlier))) this.submit(true);

    let pass: GPUComputePassEncoder | undefined;
    let passes = 0;
    for (const { record, groups } of dispatches) {
      if (this.recordsEnd + record.length > RECORDS_BYTES || (!pass && this.timer.isFull)) {
        pass?.end();
        pass = undefined;
        this.submit();
      }
      if (!pass) {
        pass = this.encoder.beginComputePass(this.timer.start());
        pass.setPipeline(pipeline);
        passes++;
      }
      pass.setBindGroup(0, bindings, [this.addRecord(record)]);
      pass.dispatchWorkgroups(...groups);
    }
    pass?.end();
    this.passCounts.push(passes);
  }

  /** After the commands so far. `offset` and the length are multiples of 4. */
  upload(buffer: GPUBuffer, offset: number, bytes: Uint8Array): void {
    this.submit();
    this.device.queue.writeBuffer(buffer, offset, bytes);
  }

  submit(launchFollows = false): void {
    if (!this.open) return;
    const { queue } = this.device;
    this.timer.beforeSubmit(this.open, launchFollows);
    if (this.recordsEnd > 0) queue.writeBuffer(this.records, 0, this.recordBytes, 0, this.recordsEnd);
    queue.submit([this.open.finish()]);
    this.open = undefined;
    this.recordsEnd = 0;
  }

  /** Waits for every command so far, and delivers what they read. */
  async finish(): Promise<void> {
    this.submit();
    const done = Promise.all([this.device.queue.onSubmittedWorkDone(), this.readbacks.deliver()]);
    await this.watchdog.time(done, this.passCounts.length);
    const passMs = this.timer.take().values();
    for (const passes of this.passCounts.splice(0)) {
      let total = 0;
      for (let pass = 0; pass < passes; pass++) total += passMs.next().value ?? 0;
      this.launchMs.push(total);
    }
  }

  /** For the launches that have finished since the last call. */
  takeLaunchTimes(): number[] {
    return this.launchMs.splice(0);
  }

  destroy(): void {
    this.records.destroy();
    this.timer.destroy();
  }
}
