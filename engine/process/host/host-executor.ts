/** The program's side of the host device: it feeds the ring of launches, and helps to run them when it waits. */
import { now, TIME_ORIGIN } from '../../clock.ts';
import { markedBarrier } from '../../codegen/barrier-mark.ts';
import type { Diagnostic } from '../../diagnostic.ts';
import { present } from '../../expect.ts';
import { Fifo } from '../../fifo.ts';
import type { DeviceImage } from '../../formats/image.ts';
import {
  type Device,
  type DeviceDescription,
  type DeviceFailure,
  type DeviceOperation,
  type KernelLaunch,
  type ProgramMemory,
  type Submission,
} from '../../runtime/device.ts';
import { divergentBarrier } from '../../runtime/divergent-barrier.ts';
import type { Doorbell } from '../channels/doorbell.ts';
import { STACK_BYTES } from '../memory.ts';
import { DirectKernels } from './direct-kernels.ts';
import { compileKernelLibrary, type HostKernel, type KernelLibrary } from './kernel-library.ts';
import { KernelThread, type KernelThreadSetup } from './kernel-thread.ts';
import { claimStack, kernelTrap, noWorkspace, refusal, refuseLaunch } from './launch-failures.ts';
import { LaunchPlanner, type PendingLaunch } from './launch-planner.ts';
import { LaunchRing, RING_SLOTS } from './launch-ring.ts';

/** Settles when a worker has taken the set-up and is about to serve. */
export type StartPoolThread = (setup: KernelThreadSetup) => Promise<void>;

export interface HostOptions {
  readonly memory: ProgramMemory;
  readonly shared: boolean;
  readonly images: readonly DeviceImage[];
  readonly pool: readonly StartPoolThread[];
  readonly submissionEnded: Doorbell;
}

interface Progress {
  unfinished: number;
  readonly launchMs: number[];
  readonly launchStarts: number[];
  warnings?: Diagnostic[];
  failure?: DeviceFailure;
}

interface QueuedLaunch extends PendingLaunch {
  readonly source: HostKernel;
  readonly progress: Progress;
  /** The address of its launch record, once it is in the ring. */
  record: number;
}

export class HostExecutor {
  private readonly planner: LaunchPlanner;
  private readonly direct: DirectKernels;
  private readonly backlog = new Fifo<QueuedLaunch>();
  private readonly inRing = new Fifo<QueuedLaunch>();
  private readonly divergent = new Set<HostKernel>();
  private published = 0;
  private collected = 0;
  private fatalFailure?: DeviceFailure;

  static async start(options: HostOptions): Promise<HostExecutor> {
    const { memory, shared } = options;
    const library = await compileKernelLibrary(options.images, shared);
    const ring = LaunchRing.create(options.submissionEnded, shared);
    const setupOf = (index: number): KernelThreadSetup => {
      const stack = claimStack(memory);
      return {
        index,
        memory: memory.wasm,
        modules: library.modules,
        stackTop: stack + STACK_BYTES,
        ring: ring.buffers,
      };
    };
    const pool = library.modules.length > 0 ? options.pool : [];
    const [thread] = await Promise.all([
      KernelThread.start(setupOf(0)),
      ...pool.map((start, index) => start(setupOf(index + 1))),
    ]);
    return new HostExecutor({ ...options, pool }, library, ring, thread);
  }

  private constructor(
    private readonly options: HostOptions,
    private readonly library: KernelLibrary,
    private readonly ring: LaunchRing,
    private readonly thread: KernelThread,
  ) {
    this.planner = new LaunchPlanner(options.memory, options.pool.length + 1);
    this.direct = new DirectKernels(this.planner, () => this.published === this.collected && !this.backlog.peek());
  }

  /** The host device itself, or a simulated one. They all share the pool. */
  device(description: DeviceDescription): Device {
    const images = new Map<number, DeviceImage>();
    const submit: Device['submit'] = (operations) => this.submit(operations, images);
    return { description, sharesHostMemory: true, submit, direct: this.direct };
  }

  /** Runs what no other thread is going to: brief launches, and without a pool any launch. */
  runUnattended(): void {
    this.exchange();
    if (this.options.pool.length === 0) {
      const rings = this.options.submissionEnded.rings;
      while (this.options.submissionEnded.rings === rings && this.thread.runChunk());
    }
    while (this.ring.available === 'brief') this.thread.runChunk();
  }

  /** False if there was nothing to help with. */
  help(): boolean {
    return this.thread.runChunk();
  }

  private submit(operations: readonly DeviceOperation[], images: Map<number, DeviceImage>): Submission {
    const progress: Progress = { unfinished: 0, launchMs: [], launchStarts: [] };
    for (const operation of operations) {
      if (operation.kind === 'load') images.set(operation.index, operation.image);
      else if (operation.kind === 'launch') {
        const { launch } = operation;
        progress.failure = this.direct.accepts(launch)
          ? this.runDirectly(launch, progress)
          : this.enqueue(launch, present(images.get(launch.image), 'the image of a launch'), progress);
        if (progress.failure) break;
      } else throw new Error(`internal error: the host device has no memory of its own to ${operation.kind}`);
    }
    if (progress.unfinished === 0) this.options.submissionEnded.ring();
    this.exchange();
    return {
      poll: () => {
        if (progress.unfinished > 0) this.exchange();
        const failure = progress.unfinished > 0 ? this.fatalFailure : progress.failure;
        const { launchMs, launchStarts, warnings } = progress;
        return progress.unfinished > 0 && !failure ? undefined : { launchMs, launchStarts, warnings, failure };
      },
    };
  }

  private runDirectly(launch: KernelLaunch, { launchMs, launchStarts }: Progress): DeviceFailure | undefined {
    const started = now();
    const failure = this.direct.run(launch);
    if (failure) return failure;
    launchMs.push(now() - started);
    launchStarts.push(TIME_ORIGIN + started);
    return undefined;
  }

  private enqueue(launch: KernelLaunch, image: DeviceImage, progress: Progress): DeviceFailure | undefined {
    const { symbol, location } = launch.kernel;
    const source = this.library.kernels.get(image)?.get(symbol);
    if (!source) return refusal('build', 'no-image', `the ${image.target} image has no code for the CPU`, location);
    const refused = refuseLaunch(launch.kernel);
    if (refused) return refused;
    const code = this.thread.kernel(source.index);
    const frameBytes = code.frameBytes() >>> 0;
    if (!this.planner.makeRoom(launch, frameBytes)) return noWorkspace(launch.kernel);
    this.direct.introduce(launch.kernel, { source, run: code.run, frameBytes });
    progress.unfinished++;
    this.backlog.push({ launch, kernel: source.index, source, progress, record: 0 });
    return undefined;
  }

  /** Takes ended launches out of the ring, and puts waiting ones in. */
  private exchange(): void {
    // Read first: every launch before the one that trapped has then ended.
    const trap = this.fatalFailure ? undefined : this.ring.trap;
    for (let oldest = this.inRing.peek(); oldest; oldest = this.inRing.peek()) {
      const ms = this.ring.duration(this.collected);
      if (ms === undefined) break;
      this.planner.learn(oldest, ms);
      oldest.progress.launchMs.push(ms);
      oldest.progress.launchStarts.push(this.ring.startOf(this.collected));
      if (oldest.launch.localSize) this.noteDivergence(oldest);
      oldest.progress.unfinished--;
      this.inRing.shift();
      this.collected++;
    }
    if (trap) this.fatalFailure = kernelTrap(trap, present(this.inRing.peek()).source);
    while (this.published - this.collected < RING_SLOTS) {
      const next = this.backlog.shift();
      if (!next) break;
      this.inRing.push(next);
      const planned = this.planner.plan(this.published, next);
      next.record = planned.record;
      this.ring.publish(this.published, planned);
      this.published++;
    }
  }

  private noteDivergence({ record, source, progress }: QueuedLaunch): void {
    const mark = this.planner.divergenceAt(record);
    if (mark === 0 || this.divergent.has(source)) return;
    this.divergent.add(source);
    (progress.warnings ??= []).push(divergentBarrier(markedBarrier(mark, source.info)));
  }
}
