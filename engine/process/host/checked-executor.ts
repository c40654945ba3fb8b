/** The host device of a checked run. Each launch runs to its end as it is submitted, on the program's own thread. */
import { readCheckedSection, type CheckedModule } from '../../check/abi.ts';
import type { Checker } from '../../check/checker.ts';
import { LaunchRecord, workspaceBytes } from '../../codegen/wasm/abi.ts';
import { errorAt } from '../../diagnostic.ts';
import { present } from '../../expect.ts';
import type { DeviceImage } from '../../formats/image.ts';
import { volume } from '../../ir/kernel.ts';
import type {
  Device,
  DeviceDescription,
  DeviceFailure,
  DeviceOperation,
  DeviceOutcome,
  KernelLaunch,
  ProgramMemory,
} from '../../runtime/device.ts';
import { trapOf } from '../crash/trap.ts';
import { STACK_BYTES } from '../memory.ts';
import { claimStack, kernelTrap, noWorkspace, refuseLaunch } from './launch-failures.ts';
import { compileKernelLibrary, type KernelLibrary } from './kernel-library.ts';
import { instantiateKernels, type CompiledKernel } from './kernel-thread.ts';
import { LaunchPlanner } from './launch-planner.ts';

/** A pointer to just before the first allocation must not be taken for one into the stack. */
const GAP_BYTES = 4096;

export class CheckedExecutor {
  /** For the runtime, in place of the executable's. */
  readonly images: readonly DeviceImage[];
  private readonly modules = new Map<DeviceImage, CheckedModule>();
  private readonly planner: LaunchPlanner;
  private started?: { readonly checker: Checker; readonly library: KernelLibrary; readonly kernels: CompiledKernel[] };

  constructor(
    images: readonly DeviceImage[],
    private readonly memory: ProgramMemory,
  ) {
    this.planner = new LaunchPlanner(memory, 1);
    this.images = images.map((image) => this.withProbes(image));
  }

  /** Kernels import the checker's library from the program. */
  async start(checker: Checker, program: WebAssembly.Exports, shared: boolean): Promise<void> {
    const library = await compileKernelLibrary(this.images, shared);
    const address = claimStack(this.memory);
    const size = STACK_BYTES - GAP_BYTES;
    checker.stage.memories.add({ kind: 'internal', address, size, elementBytes: 1 });
    const kernels = await instantiateKernels(library.modules, { ...program, memory: this.memory.wasm }, address + size);
    this.started = { checker, library, kernels };
  }

  device(description: DeviceDescription): Device {
    const submit: Device['submit'] = (operations) => {
      const outcome = this.execute(operations);
      return { poll: () => outcome };
    };
    return { description, sharesHostMemory: true, submit };
  }

  /** With its probes a kernel keeps the accesses that the optimiser removed, so it may reach more. */
  private withProbes(image: DeviceImage): DeviceImage {
    if (image.kernels.length === 0) return image;
    const module = readCheckedSection(image.format === 'wasm' ? image.code : present(image.wasm));
    if (!module)
      throw errorAt(
        'executable',
        `the ${image.target} image was built without --check: build it again with that option`,
      );
    const kernels = image.kernels.map((kernel) => ({
      ...kernel,
      writesMessages: module.kernels.some(({ info }) => info.key === kernel.key && info.writesMessages),
      memoryUse: { ...kernel.memoryUse, followsPointers: true },
    }));
    const checked = {
      ...image,
      kernels,
      constants: { ...module.constants, bytes: Uint8Array.from(module.constants.bytes) },
    };
    this.modules.set(checked, module);
    return checked;
  }

  private execute(operations: readonly DeviceOperation[]): DeviceOutcome {
    const [launchMs, launchStarts] = [new Array<number>(), new Array<number>()];
    for (const operation of operations) {
      if (operation.kind !== 'launch') continue;
      const started = performance.now();
      const failure = this.run(operation.launch);
      if (failure) return { launchMs, launchStarts, failure };
      launchStarts.push(performance.timeOrigin + started);
      launchMs.push(performance.now() - started);
    }
    return { launchMs, launchStarts };
  }

  private run(given: KernelLaunch): DeviceFailure | undefined {
    const { checker, library, kernels } = present(this.started);
    const image = present(this.images[given.image]);
    const { sites, kernels: described } = present(this.modules.get(image));
    const kernel = present(described.find(({ info }) => info.key === given.kernel.key));
    const source = present(library.kernels.get(image)?.get(kernel.info.symbol));
    const code = present(kernels[source.index]);
    const launch = { ...given, kernel: kernel.info };
    const pending = { launch, kernel: source.index };
    const frameBytes = code.frameBytes() >>> 0;
    const refusal =
      refuseLaunch(kernel.info) ?? (this.planner.makeRoom(launch, frameBytes) ? undefined : noWorkspace(kernel.info));
    if (refusal) return refusal;

    const { record, workspaces, units, unitsPerChunk } = this.planner.plan(0, pending);
    const groupSize = launch.localSize ? volume(launch.localSize) : 1;
    const size = workspaceBytes(kernel.info, groupSize, launch.localAccessorBytes, frameBytes);
    const block = present(checker.view.words(record + LaunchRecord.arguments, 1)[0]);
    const { stage } = checker;
    const started = performance.now();
    try {
      checker.commands.launch(
        { launch, kernel, sites, workspace: { address: workspaces, size }, arguments: block },
        () => {
          for (let first = 0; first < units; first += unitsPerChunk) {
            const count = Math.min(unitsPerChunk, units - first);
            code.run(record, workspaces, first, count);
            stage.done.workItems += count * groupSize;
            stage.tick((first + count) / units);
          }
        },
      );
    } catch (error) {
      if (!(error instanceof WebAssembly.RuntimeError)) throw error;
      return kernelTrap(trapOf(error), source);
    }
    stage.done.launches++;
    this.planner.learn(pending, performance.now() - started);
    return undefined;
  }
}
