import type { SourceLocation } from '../../diagnostic.ts';
import { volume } from '../../ir/kernel.ts';
import type { Device, Span } from '../device.ts';
import type { KernelCode } from '../kernel-catalog.ts';
import { checkShape, type LaunchShape } from '../launch-checks.ts';
import { wholeOf } from '../memory/allocations.ts';
import type { ConstantPool } from '../memory/constant-pool.ts';
import { DEFAULT_MESSAGE_BYTES } from '../memory/message-buffer.ts';
import type { Command, CommandSpec, HostWork, MemoryAccess, Queue, Step } from './command.ts';
import { endpointOf, reachOfKernel } from './reach.ts';
import type { Scheduler } from './scheduler.ts';
import type { Temporary } from './temporaries.ts';

export interface LaunchRequest {
  readonly code: KernelCode;
  readonly shape: LaunchShape;
  readonly arguments: Uint8Array;
  readonly localAccessorBytes: number;
  readonly extraMessageBytes: number;
}

/** The command that one `sycl::handler` puts together. */
export class CommandBuilder {
  readonly id: number;
  readonly accesses: MemoryAccess[] = [];
  /** The ids of the buffers that it accesses. */
  readonly buffers: number[] = [];
  readonly temporaries: Temporary[] = [];
  readonly after: number[] = [];
  hostWork?: HostWork;
  statedShape?: LaunchShape;
  barrier?: CommandSpec['barrier'];
  private readonly location: SourceLocation | undefined;
  /** Steps are resolved last, because `handler::require` may follow the action. */
  private readonly steps: (() => Step)[] = [];

  constructor(
    readonly queue: Queue,
    readonly device: Device,
    site: number,
    private readonly scheduler: Scheduler,
    private readonly constants: ConstantPool,
  ) {
    this.id = scheduler.newCommandId();
    this.location = scheduler.observers.here(site);
  }

  addLaunch({ code, shape, arguments: block, localAccessorBytes, extraMessageBytes }: LaunchRequest): void {
    const { kernel } = code;
    const { globalSize, localSize } = shape;
    checkShape(kernel, this.device.description, shape, localAccessorBytes);
    if (volume(globalSize) === 0) return;

    this.steps.push(() => {
      const { reach, reachesAllUsm } = reachOfKernel(kernel, block, this, this.device, this.scheduler.system);
      const data = this.constants.dataOf(code.image);
      if (data) reach.push({ region: wholeOf(data), writes: false });
      const messageBytes = kernel.writesMessages ? DEFAULT_MESSAGE_BYTES + extraMessageBytes : 0;
      const launch = {
        image: code.imageIndex,
        kernel,
        arguments: block,
        globalSize,
        localSize,
        localAccessorBytes,
        constants: data?.address ?? 0,
        messages: 0,
      };
      return { kind: 'launch', code, launch, reach, reachesAllUsm, messageBytes };
    });
  }

  addCopy(from: Span, to: number): void {
    if (from.size === 0) return;
    const endpoint = (address: number): Span =>
      endpointOf({ address, size: from.size }, 'a copy', this, this.scheduler.system);
    this.steps.push(() => ({ kind: 'copy', from: endpoint(from.address), to: endpoint(to) }));
  }

  addFill(span: Span, pattern: Uint8Array): void {
    if (span.size === 0) return;
    this.steps.push(() => ({ kind: 'fill', to: endpointOf(span, 'a fill', this, this.scheduler.system), pattern }));
  }

  addTemporary(size: number, filledByHost: boolean): number {
    const { temporaries } = this.scheduler;
    // On the host, the checker would take two commands' use of the same memory for a race.
    const temporary =
      filledByHost || this.device.sharesHostMemory
        ? temporaries.own(size, filledByHost)
        : temporaries.sharedOn(this.queue.device, this.temporaries.length, size);
    this.temporaries.push(temporary);
    return temporary.allocation.address;
  }

  submit(): Command {
    const { id, location, statedShape, after, barrier, queue, accesses } = this;
    const work = this.hostWork ?? { kind: 'device', device: queue.device, steps: this.steps.map((step) => step()) };
    const onComplete = this.temporaries.length > 0 ? () => this.freeTemporaries() : undefined;
    return this.scheduler.submit({ id, location, statedShape, after, barrier, work, queue, accesses, onComplete });
  }

  freeTemporaries(): void {
    for (const temporary of this.temporaries) temporary.release();
  }
}
