/** Sets the checker up around a program that was built with probes. */
import { Checker } from '../check/checker.ts';
import { checkImports, watchedImports } from '../check/imports.ts';
import { libraryIn, type CheckImports } from '../check/library.ts';
import type { Diagnostic } from '../diagnostic.ts';
import { present } from '../expect.ts';
import type { DeviceImage } from '../formats/image.ts';
import type { Device, DeviceDescription, ProgramMemory } from '../runtime/device.ts';
import type { RunEvent } from '../runtime/events.ts';
import { ProgramView } from '../runtime/memory/program-view.ts';
import type { Observers } from '../runtime/observers.ts';
import type { SyclImports } from '../runtime/runtime.ts';
import { CheckedExecutor } from './host/checked-executor.ts';

export class Checking {
  private readonly executor: CheckedExecutor;
  private checker?: Checker;
  readonly imports: CheckImports = checkImports(() => present(this.checker));

  constructor(
    images: readonly DeviceImage[],
    private readonly memory: ProgramMemory,
    private readonly emit: (event: RunEvent) => void,
  ) {
    this.executor = new CheckedExecutor(images, memory);
  }

  get images(): readonly DeviceImage[] {
    return this.executor.images;
  }

  /** The program sees the devices that it would otherwise, and the CPU stands in for those with memory of their own. */
  standIn({ description, sharesHostMemory }: Device): Device {
    const shown: DeviceDescription = sharesHostMemory ? description : { ...description, simulated: true };
    return this.executor.device(shown);
  }

  watch(runtime: SyclImports): SyclImports {
    return { ...runtime, ...watchedImports(runtime, () => present(this.checker)) };
  }

  async start(program: WebAssembly.Exports, observers: Observers, shared: boolean): Promise<void> {
    this.checker = new Checker(libraryIn(program), new ProgramView(this.memory), this.emit);
    observers.all.add(this.checker);
    await this.executor.start(this.checker, program, shared);
  }

  finish(crash: readonly Diagnostic[] | undefined): Diagnostic[] {
    return present(this.checker).finish(crash);
  }
}
