import { messageOf } from '../expect.ts';
import type { AsyncDevice, DeviceDescription, DeviceOperation, DeviceOutcome } from '../runtime/device.ts';
import { describe } from './capabilities.ts';
import { Connection } from './connection.ts';
import { failureOf } from './failure.ts';
import { Session } from './session.ts';

/** `gpu` is a browser's `navigator.gpu`, or Dawn's in Node, which crashes if it is asked to write from shared memory. */
export async function openWebGpuDevice(gpu: GPU): Promise<AsyncDevice | { unavailable: string }> {
  try {
    return new WebGpuDevice(gpu, await Connection.open(gpu));
  } catch (error) {
    return { unavailable: `WebGPU is not available: ${messageOf(error)}` };
  }
}

class WebGpuDevice implements AsyncDevice {
  readonly description: DeviceDescription;
  private session?: Session;

  constructor(
    private readonly gpu: GPU,
    private connection: Connection,
  ) {
    this.description = describe(connection.info, connection.capabilities);
  }

  get isLost(): boolean {
    return this.connection.loss !== undefined;
  }

  async execute(operations: readonly DeviceOperation[], memory: WebAssembly.Memory): Promise<DeviceOutcome> {
    try {
      // A run cannot survive the loss of its memory, but the next one starts afresh.
      if (!this.session && this.isLost) this.connection = await Connection.open(this.gpu);
      this.session ??= new Session(this.connection);
    } catch (error) {
      return { launchMs: [], failure: failureOf(error, undefined) };
    }
    return this.session.execute(operations, memory);
  }

  reset(): void {
    this.session?.destroy();
    this.session = undefined;
  }
}
