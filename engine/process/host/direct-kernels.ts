import { present } from '../../expect.ts';
import { volume, type KernelInfo } from '../../ir/kernel.ts';
import type { DeviceFailure, DirectLauncher, KernelLaunch } from '../../runtime/device.ts';
import { trapOf } from '../crash/trap.ts';
import type { HostKernel } from './kernel-library.ts';
import type { CompiledKernel } from './kernel-thread.ts';
import { kernelTrap } from './launch-failures.ts';
import { unitsOf, type LaunchPlanner } from './launch-planner.ts';

/** About as many as one thread runs in the time that it takes to wake another. */
const MOST_INSTRUCTIONS = 50_000;

interface KnownKernel {
  readonly source: HostKernel;
  readonly run: CompiledKernel['run'];
  readonly frameBytes: number;
}

/**
 * Runs tiny launches on the program's thread. They are told by their code and not by earlier times, since a kernel with
 * a loop may be long the next time, or wait for the host. The first launch of a kernel never goes this way, so that a
 * program that forgets to wait sees what it would elsewhere.
 */
export class DirectKernels implements DirectLauncher {
  private readonly known = new Map<KernelInfo, KnownKernel>();

  constructor(
    private readonly planner: LaunchPlanner,
    private readonly isRingEmpty: () => boolean,
  ) {}

  introduce(info: KernelInfo, kernel: KnownKernel): void {
    this.known.set(info, kernel);
  }

  accepts(launch: KernelLaunch): boolean {
    const { kernel: info, globalSize } = launch;
    if (volume(globalSize) * (info.instructionBound ?? Infinity) > MOST_INSTRUCTIONS) return false;
    const kernel = this.known.get(info);
    if (!kernel || !this.isRingEmpty()) return false;
    // Only work-groups can need more room than the first launch did.
    return !launch.localSize || this.planner.makeRoom(launch, kernel.frameBytes);
  }

  run(launch: KernelLaunch): DeviceFailure | undefined {
    const { source, run } = present(this.known.get(launch.kernel));
    const record = this.planner.writeRecord(0, launch);
    try {
      run(record, this.planner.workspace, 0, unitsOf(launch));
      return undefined;
    } catch (error) {
      return kernelTrap(trapOf(error), source);
    }
  }
}
