/** What launches, copies and fills mean to the checker. */
import type { SourceLocation } from '../diagnostic.ts';
import { present } from '../expect.ts';
import { getOrAdd } from '../get-or-add.ts';
import { localMemoryBytes, volume } from '../ir/kernel.ts';
import type { KernelLaunch, Span } from '../runtime/device.ts';
import { endOf, overlaps } from '../runtime/memory/arena.ts';
import type { ProgramView } from '../runtime/memory/program-view.ts';
import type { Command, TransferStep } from '../runtime/schedule/command.ts';
import { SINK, SINK_BYTES, Use, type CheckedKernel } from './abi.ts';
import type { HostClaims } from './host-claims.ts';
import { afterFree, transferOverrun, unordered } from './incidents.ts';
import type { Memory, Tracked } from './memories.ts';
import type { Stage } from './stage.ts';
import type { Party } from './wording.ts';

/** A launch as the host device has laid it out. */
export interface PlacedLaunch {
  readonly launch: KernelLaunch;
  readonly kernel: CheckedKernel;
  readonly sites: readonly SourceLocation[];
  /** It starts with the work-group's local memory. */
  readonly workspace: Span;
  readonly arguments: number;
}

/** What a command group says that the runtime has no use for. */
interface Extras {
  readonly localAccessors: Pick<Memory, 'address' | 'size' | 'elementBytes' | 'location'>[];
  /** The contents that `no_init` accessors give up. */
  readonly discarded: Span[];
  /** Of its copy or fill. */
  site: number;
}

/** The logical range of a `parallel_for_work_item` may be wider than its group. */
const HIERARCHICAL_STRIDE = 1024;

export class CommandChecker {
  private readonly extras = new Map<number, Extras>();
  /** By argument block, which is all of a launch that reaches a device unchanged. */
  private readonly launches = new WeakMap<Uint8Array, Command>();

  constructor(
    private readonly stage: Stage,
    private readonly claims: HostClaims,
    private readonly view: ProgramView,
  ) {}

  extrasOf(command: number): Extras {
    return getOrAdd(this.extras, command, () => ({ localAccessors: [], discarded: [], site: 0 }));
  }

  /** Gives how many of the bytes a copy or a fill may touch. It has no `from` when it is a fill. */
  admitTransfer(command: number, to: number, from: number | undefined, bytes: number): number {
    const { memories, library, caller } = this.stage;
    this.extrasOf(command).site = library.calling_site();
    const subject = `the ${from === undefined ? 'fill' : 'copy'} of command ${command}`;
    const admit = (address: number, use: number): number => {
      const memory = bytes > 0 ? memories.at(address) : undefined;
      if (!memory || (!memory.freed && address + bytes <= endOf(memory))) return bytes;
      const party = { use, location: caller };
      const incident = memory.freed
        ? afterFree(party, subject, memory)
        : transferOverrun(party, subject, address - memory.address, bytes, memory);
      const target = memories.at(to);
      this.stage.add({ ...incident, commands: [command], spoils: target && [target] });
      return memory.freed ? 0 : Math.max(endOf(memory) - address, 0);
    };
    return Math.min(admit(to, Use.write), from === undefined ? bytes : admit(from, Use.read));
  }

  submitted(command: Command): void {
    const actor = present(this.stage.order.actor(command.id));
    for (const step of command.work.kind === 'device' ? command.work.steps : []) {
      if (step.kind === 'launch') this.launches.set(step.launch.arguments, command);
      else
        for (const [{ address, size }, use] of this.ordinarySidesOf(step))
          this.claims.claimForCopy({ address, size, actor, party: this.partyOf(command, use) });
    }
  }

  completed({ id }: Command): void {
    this.extras.delete(id);
  }

  transfer(command: Command, step: TransferStep): void {
    const { stage, claims } = this;
    const { library } = stage;
    const { site } = this.extrasOf(command.id);
    stage.begin(command);
    for (const [span, use] of this.ordinarySidesOf(step)) {
      for (const earlier of claims.copiesAgainst(span, use, stage.actor)) {
        stage.noteConflict(earlier.actor);
        stage.add(unordered(this.partyOf(command, use), earlier.party, 'host memory'));
      }
      for (const buffer of claims.buffers.values())
        if (use === Use.write && overlaps(buffer, span)) buffer.updater = stage.actor;
    }
    const regionAt = ({ address }: Span): number => stage.memories.at(address)?.region ?? 0;
    const [{ address, size }, target] = [step.to, regionAt(step.to)];
    if (step.kind === 'copy') library.copy(address, target, step.from.address, regionAt(step.from), size, site);
    else if (target) {
      const pattern = step.pattern.subarray(0, SINK_BYTES);
      this.view.bytes({ address: SINK, size: pattern.length }).set(pattern);
      library.fill(address, target, size, site, SINK, pattern.length);
    }
    this.noteResults(command);
  }

  /** `run` runs all the work-items, on this thread and in the order of their ids. */
  launch(placed: PlacedLaunch, run: () => void): void {
    const { stage } = this;
    const { launch, kernel, sites } = placed;
    const command = present(this.launches.get(launch.arguments));
    const first = command.work.kind === 'device' ? command.work.steps[0] : undefined;
    const isFirst = first?.kind === 'launch' && first.launch.arguments === launch.arguments;
    const statedShape = isFirst ? command.statedShape : undefined;
    const shape = statedShape ?? { ...launch, dimensions: kernel.info.dimensions };

    stage.begin(command, sites);
    if (isFirst) this.discardContents(command);
    const regions = this.addRegions(placed, command);
    const location = first?.kind === 'launch' ? first.launch.kernel.location : undefined;
    stage.launch = { shape, location, reach: [...this.reachOf(launch), ...regions] };
    const groupSize = launch.localSize ? volume(launch.localSize) : 0;
    const stride = groupSize === 0 ? 1 : statedShape ? HIERARCHICAL_STRIDE : 2 ** Math.ceil(Math.log2(groupSize));
    const { usesSubGroups, subGroupSize } = kernel.info;
    stage.library.begin_launch(volume(shape.globalSize), groupSize, stride, usesSubGroups ? subGroupSize : 0);
    run();
    this.noteResults(command);
    stage.end();
    for (const region of regions) stage.memories.remove(region);
  }

  private addRegions({ launch, kernel, workspace, arguments: block }: PlacedLaunch, { id }: Command): Tracked[] {
    const groupSize = launch.localSize ? volume(launch.localSize) : 1;
    const accessors = workspace.address + localMemoryBytes(kernel.info, groupSize, 0);
    const variables = accessors - (kernel.info.localVariableBytes ?? 0);
    const frames = accessors + launch.localAccessorBytes;
    const open = (address: number, end: number): Memory => ({
      kind: 'internal',
      address,
      size: end - address,
      elementBytes: 1,
    });
    const all: Memory[] = [
      open(block, block + launch.arguments.length),
      open(workspace.address, variables),
      open(frames, endOf(workspace)),
      ...kernel.variables.map(({ offset, size, location }) => ({
        kind: 'local-variable' as const,
        address: variables + offset,
        size,
        location,
        elementBytes: 1,
      })),
      ...(launch.localAccessorBytes > 0 ? this.extrasOf(id).localAccessors : []).map((each) => ({
        ...each,
        kind: 'local-accessor' as const,
        address: accessors + each.address,
      })),
    ];
    return all.filter(({ size }) => size > 0).map((memory) => this.stage.memories.add(memory));
  }

  /** Any word of the arguments may be a pointer. */
  private reachOf({ arguments: block }: KernelLaunch): Tracked[] {
    const words = new Uint32Array(block.buffer, block.byteOffset, Math.floor(block.length / 4));
    return [...words].flatMap((word) => this.stage.memories.at(word) ?? []);
  }

  /** Unless another accessor of the command wants them. */
  private discardContents({ id, accesses }: Command): void {
    const { discarded } = this.extrasOf(id);
    for (const { address, size } of discarded) {
      const memory = present(this.stage.memories.at(address));
      const accessors = accesses.filter(({ region }) => region.allocation === memory.allocation);
      if (accessors.length === discarded.filter((span) => overlaps(span, memory)).length)
        this.stage.library.define(memory.region, address - memory.address, size, 0);
    }
  }

  private noteResults({ accesses }: Command): void {
    for (const { region } of accesses) {
      const written = this.stage.library.take_written(present(this.stage.memories.of(region.allocation)).region);
      if (written > 0) this.claims.noteWrite(region.allocation, this.stage.party(written - 1, Use.write));
    }
  }

  private ordinarySidesOf(step: TransferStep): (readonly [Span, number])[] {
    const sides = [[step.to, Use.write] as const, ...(step.kind === 'copy' ? [[step.from, Use.read] as const] : [])];
    return sides.filter(([{ address }]) => !this.stage.memories.at(address));
  }

  private partyOf(command: Command, use: number): Party {
    return this.stage.party(this.extrasOf(command.id).site, use, { command, sites: this.stage.hostSites });
  }
}
