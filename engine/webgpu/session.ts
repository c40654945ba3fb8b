import type { SourceLocation } from '../diagnostic.ts';
import type { DeviceFailure, DeviceOperation, DeviceOutcome, Span } from '../runtime/device.ts';
import { Commands } from './commands.ts';
import type { Connection } from './connection.ts';
import { catchingGpuErrors, failureOf } from './failure.ts';
import { Heap } from './heap.ts';
import { Kernels } from './kernels.ts';
import { Launcher } from './launcher.ts';
import { Transfers } from './transfers.ts';
import { outOfSteps } from './watchdog.ts';

/** All that one run of a program has on the device. */
export class Session {
  private readonly commands: Commands;
  private readonly heap: Heap;
  private readonly kernels: Kernels;
  private readonly launcher: Launcher;
  private readonly transfers: Transfers;
  private lastKernel?: SourceLocation;

  constructor(private readonly connection: Connection) {
    this.commands = new Commands(connection.device);
    this.heap = new Heap(this.commands, connection.capabilities);
    this.kernels = new Kernels(connection);
    this.launcher = new Launcher(this.commands, this.heap, this.kernels, connection.capabilities);
    this.transfers = new Transfers(this.commands, this.heap, connection.byteWriter);
  }

  async execute(operations: readonly DeviceOperation[], memory: WebAssembly.Memory): Promise<DeviceOutcome> {
    const compiledBefore = this.kernels.compileMs;
    const { watchdog } = this.commands;
    let failure: DeviceFailure | undefined;
    try {
      await watchdog.guard(catchingGpuErrors(this.connection.device, () => this.performAll(operations, memory)));
    } catch (error) {
      failure = failureOf(error, this.lastKernel);
    }
    const { overdue } = this.launcher.marks;
    if (overdue) failure = failureOf(outOfSteps(), overdue.kernelLocation);
    // A lost device ignores commands without a word, and is the cause of whatever else went wrong.
    const { loss } = this.connection;
    if (loss !== undefined) failure = failureOf(watchdog.explainLoss(loss), this.lastKernel);
    return {
      launchMs: this.commands.takeLaunchTimes(),
      launchesShareTime: this.commands.timer.sharesTime,
      prepareMs: this.kernels.compileMs - compiledBefore,
      generated: this.kernels.takeGeneratedCode(),
      warnings: this.launcher.marks.takeWarnings(),
      failure,
    };
  }

  destroy(): void {
    for (const owner of [this.transfers, this.launcher, this.heap, this.commands]) owner.destroy();
  }

  private async performAll(operations: readonly DeviceOperation[], memory: WebAssembly.Memory): Promise<void> {
    const view = (host: Span | Uint8Array): Uint8Array =>
      'address' in host ? new Uint8Array(memory.buffer, host.address, host.size) : host;
    let isReading = false;
    try {
      for (const operation of operations) {
        // It may write the very bytes that are still on their way to the host.
        if (operation.kind === 'write' && isReading) {
          await this.commands.finish();
          isReading = false;
        }
        isReading ||= operation.kind === 'read';
        await this.perform(operation, view);
      }
    } finally {
      this.launcher.readMarks();
      await this.commands.finish();
    }
  }

  private async perform(operation: DeviceOperation, view: (host: Span | Uint8Array) => Uint8Array): Promise<void> {
    switch (operation.kind) {
      case 'load':
        this.kernels.load(operation.index, operation.image);
        break;
      case 'reserve':
        await this.heap.reserve(operation.span);
        break;
      case 'write':
        this.transfers.write(operation.address, view(operation.host));
        break;
      case 'read': {
        const { address, host } = operation;
        await this.transfers.read({ address, size: view(host).length }, () => view(host));
        break;
      }
      case 'copy':
        this.transfers.copy(operation.from, operation.to);
        break;
      case 'fill':
        this.transfers.fill(operation.span, operation.pattern);
        break;
      case 'launch':
        this.lastKernel = operation.launch.kernel.location;
        await this.launcher.launch(operation.launch);
    }
  }
}
