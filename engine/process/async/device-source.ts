import type { AsyncDevice, DeviceDescription, DeviceOperation, DeviceOutcome } from '../../runtime/device.ts';
import { internalFault } from '../crash/program-crash.ts';
import { diagnose } from '../crash/trap.ts';

export interface DeviceOptions {
  /** What `syclpad agent` printed. */
  readonly agentUrl?: string;
}

/** Something that offers asynchronous devices, such as WebGPU. */
export type DeviceSource = (options: DeviceOptions) => Promise<OpenedDevices>;

export interface OpenedDevices {
  readonly devices: readonly AsyncDevice[];
  /** What the user should know, such as why there is no device. */
  readonly notices: readonly string[];
  /** Lets go of whatever would outlive the worker. */
  close?(): Promise<void>;
}

export interface DeviceListing {
  readonly descriptions: readonly DeviceDescription[];
  readonly notices: readonly string[];
}

export async function openSources(
  sources: readonly DeviceSource[],
  options: DeviceOptions,
): Promise<Required<OpenedDevices>> {
  const opened = await Promise.all(sources.map((open) => open(options)));
  return {
    devices: opened.flatMap(({ devices }) => devices),
    notices: opened.flatMap(({ notices }) => notices),
    async close() {
      for (const source of opened) await source.close?.();
    },
  };
}

export function listingOf({ devices, notices }: OpenedDevices): DeviceListing {
  return { descriptions: devices.map(({ description }) => description), notices };
}

/** Gives a device one submission at a time, in order. */
export class SerialDevice {
  private last: Promise<unknown> = Promise.resolve();
  private isAbandoned = false;
  /** It failed in a way that may mean that it is lost. */
  isSuspect = false;

  constructor(readonly device: AsyncDevice) {}

  execute(operations: readonly DeviceOperation[], memory: WebAssembly.Memory): Promise<DeviceOutcome> {
    const outcome = this.last.then(() => this.attempt(operations, memory));
    this.last = outcome;
    return outcome;
  }

  /** Drops what has not started. Settles when the rest has ended. */
  async abandon(): Promise<void> {
    this.isAbandoned = true;
    await this.last;
  }

  private async attempt(operations: readonly DeviceOperation[], memory: WebAssembly.Memory): Promise<DeviceOutcome> {
    if (this.isAbandoned) return { launchMs: [] };
    const started = performance.now();
    const outcome = await this.device.execute(operations, memory).catch((error: unknown): DeviceOutcome => ({
      launchMs: [],
      failure: { error: 'fatal', diagnostic: diagnose(internalFault(error), []) },
    }));
    this.isSuspect ||= outcome.failure?.error === 'fatal' || outcome.failure?.error === 'runtime';
    return { ...outcome, busyMs: performance.now() - started };
  }
}
