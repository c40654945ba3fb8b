import { messageOf } from '../expect.ts';
import type { AsyncDevice, DeviceDescription, DeviceOperation, DeviceOutcome } from '../runtime/device.ts';
import { describe } from './capabilities.ts';
import { Connection } from './connection.ts';
import { failureOf } from './failure.ts';
import { Session } from './session.ts';

/**
 * `gpu` is a browser's `navigator.gpu`, or Dawn's in Node, which crashes if it is asked to write from shared memory.
 * `softwareSteps` is a work-item's budget on a software adapter, for a caller that cannot end the adapter's process.
 */
export async function openWebGpuDevice(
  gpu: GPU,
  softwareSteps?: number,
): Promise<AsyncDevice | { unavailable: string }> {
  try {
    const connect = (): Promise<Connection> => Connection.open(gpu, softwareSteps);
    return new WebGpuDevice(connect, await connect());
  } catch (error) {
    return { unavailable: `WebGPU is not available: ${messageOf(error)}` };
  }
}

class WebGpuDevice implements AsyncDevice {
  readonly description: DeviceDescription;
  private session?: Session;

  constructor(
    private readonly connect: () => Promise<Connection>,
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
      if (!this.session && this.isLost) this.connection = await this.connect();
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
