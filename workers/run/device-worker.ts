import { transfer } from 'comlink';
import { WorkerClient } from '../worker-client.ts';
import { DeviceSearch } from './device-search.ts';
import type { DeviceService } from './device-service.ts';
import type { Platform } from './platform.ts';

/** How long the devices get to finish what a run left them, before they count as hung. */
const GRACE_MS = 2000;

/** The long-lived worker that holds the asynchronous devices. */
export class DeviceWorker {
  readonly devices: DeviceSearch;
  private readonly client: WorkerClient<DeviceService>;
  private isInRun = false;
  /** Settles when the devices have finished what the last run left them. */
  private lastWork?: Promise<unknown>;
  private onFailure?: (error: Error) => void;

  constructor(platform: Platform) {
    this.client = new WorkerClient(platform.startWorker('device'));
    void this.client.worker.failure.then((error) => this.onFailure?.(error));
    this.devices = new DeviceSearch(this.client.call((service) => service.open({ agentUrl: platform.agentUrl })));
  }

  /** Replaces the last run's listener. */
  watch(onFailure: (error: Error) => void): void {
    this.onFailure = onFailure;
  }

  async hasLostDevice(): Promise<boolean> {
    return (await withinGrace(this.client.call((service) => service.hasLostDevice()))) ?? true;
  }

  async beginRun(port: MessagePort): Promise<void> {
    this.isInRun = true;
    await this.client.call((service) => service.beginRun(transfer(port, [port])));
  }

  /** False if it is hung, lost or dead, and has to be replaced. */
  async endRun(): Promise<boolean> {
    if (!this.isInRun) return true;
    this.isInRun = false;
    const ended = this.client.call((service) => service.endRun()).catch(() => false);
    this.lastWork = ended.then(() => (this.lastWork = undefined));
    return (await withinGrace(ended)) ?? false;
  }

  async terminate(): Promise<void> {
    await withinGrace(this.client.call((service) => service.close()));
    // Chromium draws nothing more while it waits to free a device that is busy.
    if (this.lastWork) void this.lastWork.then(() => this.client.terminate());
    else await this.client.terminate();
  }
}

/** Undefined if the worker fails, or does not answer in time. */
function withinGrace<T>(answer: Promise<T>): Promise<T | undefined> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, GRACE_MS, undefined);
    void answer.then(resolve, () => resolve(undefined)).finally(() => clearTimeout(timer));
  });
}
