/** One thread's share of the host device: its own instances of the kernel modules, with its own stack. */
import { FRAME_EXPORT_SUFFIX, STACK_POINTER_EXPORT } from '../../codegen/wasm/abi.ts';
import { present } from '../../expect.ts';
import { lengthenStackTraces, trapOf } from '../crash/trap.ts';
import { catchUpWithGrowth } from '../memory.ts';
import { LaunchRing, type ChunkRunner, type RingBuffers } from './launch-ring.ts';

export interface KernelModule {
  readonly module: WebAssembly.Module;
  readonly symbols: readonly string[];
}

/** It can be posted. */
export interface KernelThreadSetup {
  /** The program's thread is 0. */
  readonly index: number;
  readonly memory: WebAssembly.Memory;
  readonly modules: readonly KernelModule[];
  readonly stackTop: number;
  readonly ring: RingBuffers;
}

export interface CompiledKernel {
  readonly run: (launch: number, workspace: number, first: number, count: number) => void;
  readonly frameBytes: () => number;
}

/** In the order of `HostKernel.index`. */
export async function instantiateKernels(
  modules: readonly KernelModule[],
  env: WebAssembly.ModuleImports,
  stackTop: number,
): Promise<CompiledKernel[]> {
  const kernels = modules.map(async ({ module, symbols }) => {
    const { exports } = await WebAssembly.instantiate(module, { env });
    (present(exports[STACK_POINTER_EXPORT], STACK_POINTER_EXPORT) as WebAssembly.Global).value = stackTop;
    return symbols.map((symbol) => ({
      run: present(exports[symbol], symbol) as CompiledKernel['run'],
      frameBytes: exports[symbol + FRAME_EXPORT_SUFFIX] as CompiledKernel['frameBytes'],
    }));
  });
  return (await Promise.all(kernels)).flat();
}

/** Brief launches wake nobody. One thread looks in this often, in case the program does not wait for them. */
const PATROL_MS = 2;

export class KernelThread {
  private readonly ring: LaunchRing;
  private readonly kernels: readonly CompiledKernel[];
  private knownPages = 0;

  static async start(setup: KernelThreadSetup): Promise<KernelThread> {
    lengthenStackTraces();
    return new KernelThread(setup, await instantiateKernels(setup.modules, { memory: setup.memory }, setup.stackTop));
  }

  private constructor(
    private readonly setup: KernelThreadSetup,
    kernels: readonly CompiledKernel[],
  ) {
    this.ring = new LaunchRing(setup.ring);
    this.kernels = kernels;
  }

  kernel(index: number): CompiledKernel {
    return present(this.kernels[index]);
  }

  /** False if there was nothing to do. */
  runChunk(): boolean {
    try {
      return this.ring.runChunk(this.callKernel);
    } catch (error) {
      this.ring.recordTrap(trapOf(error));
      return true;
    }
  }

  /** The life of a pool thread. It ends when its worker is terminated. */
  serve(): never {
    const { workArrived } = this.ring;
    const patrols = this.setup.index === 1;
    while (true) {
      const rings = workArrived.rings;
      while (this.runChunk());
      workArrived.waitForMoreThan(rings, patrols ? PATROL_MS : Infinity);
      // A launch that is found waiting may be longer than was expected.
      if (patrols && workArrived.rings === rings && this.ring.available) workArrived.ring();
    }
  }

  private readonly callKernel: ChunkRunner = (launch, first, count) => {
    if (launch.pages > this.knownPages) {
      catchUpWithGrowth(this.setup.memory, launch.pages);
      this.knownPages = launch.pages;
    }
    const workspace = launch.workspaces + this.setup.index * launch.workspaceStride;
    this.kernel(launch.kernel).run(launch.record, workspace, first, count);
  };
}
