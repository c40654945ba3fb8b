/** The `Runner` of both platforms. */
import type { Diagnostic } from '../../engine/diagnostic.ts';
import { present } from '../../engine/expect.ts';
import type { DeviceListing } from '../../engine/process/async/device-source.ts';
import {
  describeHostDevice,
  describeListedDevice,
  describeSimulatedGpu,
} from '../../engine/process/host/descriptions.ts';
import type { DeviceDescription } from '../../engine/runtime/device.ts';
import type { RunEvent } from '../../engine/runtime/events.ts';
import { parseMachine } from '../../engine/runtime/machine-listing.ts';
import type { Machine, Runner, RunningProgram, RunRequest } from '../runner.ts';
import { Crew, kernelThreads } from './crew.ts';
import { NO_ANSWER } from './device-search.ts';
import { DeviceWorker } from './device-worker.ts';
import type { Platform } from './platform.ts';
import { Run, type RunResources } from './run.ts';

const SPARE_DELAY_MS = 20;
const SIMULATED_GPU = 'The GPU device is simulated: its kernels run on the CPU.';
const GPU_WITHHELD =
  'The GPU was lost, and has not come back: a browser withholds it for some minutes, or until it is restarted.';
const SIMULATED_MACHINE = 'The machine is simulated from a listing: the kernels of all its devices run on this CPU.';
const ONE_THREAD = 'This page is not cross-origin isolated, so kernels on the CPU run on one thread.';

export class WorkerRunner implements Runner {
  /** While a module lives, V8 gives its machine code, optimised as far as it got, to the next one with the same bytes. */
  lastModules: readonly WebAssembly.Module[] = [];
  private spare?: Crew;
  private newestCrew: Crew;
  private spareTimer?: ReturnType<typeof setTimeout>;
  /** Settles when the worker is ready for the next run. */
  private deviceWorker?: Promise<DeviceWorker>;
  private current?: RunningProgram;
  private crewsEnded: Promise<unknown> = Promise.resolve();
  private isDisposed = false;
  private hadWebGpu = false;

  constructor(private readonly platform: Platform) {
    this.newestCrew = this.spare = new Crew(platform);
    if (platform.sharesMemory) this.deviceWorker = Promise.resolve(new DeviceWorker(platform));
  }

  async machine(listing?: string): Promise<Machine> {
    if (listing) return this.simulate(listing);
    const { descriptions, notices } = await this.listDevices(this.newestCrew);
    const hostDevices = this.hostDevices(descriptions);
    return {
      devices: [...hostDevices, ...descriptions],
      notices: [
        ...(this.platform.sharesMemory ? [] : [ONE_THREAD]),
        ...notices,
        ...(hostDevices.some(({ simulated }) => simulated) ? [SIMULATED_GPU] : []),
      ],
    };
  }

  run(request: RunRequest, onEvent: (event: RunEvent) => void): RunningProgram {
    if (this.isDisposed) throw new Error('internal error: the runner has been disposed of');
    if (this.current) throw new Error('internal error: a program is already running');
    clearTimeout(this.spareTimer);
    const crew = (this.newestCrew = this.spare ?? new Crew(this.platform));
    this.spare = undefined;
    const run = new Run(this.platform, request, onEvent);
    const result = run.perform(this.gatherResources(crew, request.machine)).finally(() => {
      this.lastModules = run.modules;
      this.tidyUp(crew);
    });
    this.current = { result, stop: () => run.stop() };
    return this.current;
  }

  async dispose(): Promise<void> {
    this.isDisposed = true;
    clearTimeout(this.spareTimer);
    this.current?.stop();
    await this.current?.result;
    await Promise.all([this.crewsEnded, this.spare?.terminate(), (await this.deviceWorker)?.terminate()]);
  }

  private async gatherResources(crew: Crew, listing: string | undefined): Promise<RunResources> {
    if (this.hadWebGpu && !listing) this.keepDeviceWorkerIf(holdsOrAwaitsGpu);
    const deviceWorker = await this.deviceWorker;
    if (listing) {
      const { devices, notices } = this.simulate(listing);
      const remark: Diagnostic = { severity: 'note', kind: 'machine', message: notices.join(' '), locations: [] };
      return { crew, deviceWorker, hostDevices: devices, asyncDevices: [], remark };
    }
    const { descriptions, notices } = await this.listDevices(crew);
    // `machine` may have promised a real GPU.
    const isWithheld = this.hadWebGpu && !hasWebGpu(descriptions);
    const trouble = notices.includes(NO_ANSWER) ? NO_ANSWER : isWithheld ? GPU_WITHHELD : undefined;
    const remark = trouble === undefined ? undefined : simulatedBecause(trouble);
    return { crew, deviceWorker, hostDevices: this.hostDevices(descriptions), asyncDevices: descriptions, remark };
  }

  private simulate(listing: string): Machine {
    const { devices, notices } = parseMachine(listing);
    const threads = kernelThreads(this.platform);
    return {
      devices: devices.map((device) => describeListedDevice(device, threads)),
      notices: [SIMULATED_MACHINE, ...notices],
    };
  }

  private async listDevices(crew: Crew): Promise<DeviceListing> {
    const listing = await ((await this.deviceWorker)?.devices ?? present(crew.localDevices)).listing();
    this.hadWebGpu ||= hasWebGpu(listing.descriptions);
    return listing;
  }

  private hostDevices(others: readonly DeviceDescription[]): DeviceDescription[] {
    const threads = kernelThreads(this.platform);
    return [describeHostDevice(threads), ...(hasWebGpu(others) ? [] : [describeSimulatedGpu(threads)])];
  }

  private tidyUp(crew: Crew): void {
    this.current = undefined;
    this.crewsEnded = Promise.all([this.crewsEnded, crew.terminate()]).then(() => undefined);
    if (this.isDisposed) return;
    this.keepDeviceWorkerIf((worker) => worker.endRun());
    // Not at once: a command that runs one program is about to dispose of the runner.
    this.spareTimer = setTimeout(() => (this.newestCrew = this.spare = new Crew(this.platform)), SPARE_DELAY_MS);
  }

  private keepDeviceWorkerIf(isSound: (worker: DeviceWorker) => Promise<boolean>): void {
    this.deviceWorker = this.deviceWorker?.then(async (worker) => {
      if ((await isSound(worker)) || this.isDisposed) return worker;
      await worker.terminate();
      return new DeviceWorker(this.platform);
    });
  }
}

function hasWebGpu(devices: readonly DeviceDescription[]): boolean {
  return devices.some(({ backend }) => backend === 'webgpu');
}

/** A GPU may be lost between runs, and one that was withheld may be back. A search that hangs answers when it can. */
async function holdsOrAwaitsGpu(worker: DeviceWorker): Promise<boolean> {
  const { descriptions, notices } = await worker.devices.listing();
  return notices.includes(NO_ANSWER) || (hasWebGpu(descriptions) && !(await worker.hasLostDevice()));
}

function simulatedBecause(trouble: string): Diagnostic {
  return { severity: 'warning', kind: 'device-lost', message: `${trouble} ${SIMULATED_GPU}`, locations: [] };
}
