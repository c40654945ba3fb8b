import type { DeviceOperation } from '../device.ts';
import { wholeOf, type Allocations, type Region } from '../memory/allocations.ts';
import { noteWrite, type Coherence } from '../memory/coherence.ts';
import { ARENA } from '../memory/copies.ts';
import { MessageBuffer } from '../memory/message-buffer.ts';
import type { ProgramView } from '../memory/program-view.ts';
import type { Observers } from '../observers.ts';
import type { Command, Endpoint, LaunchStep, MemoryAccess, Step, TransferStep } from './command.ts';
import { MirrorPlan, type Mirror, type PlannedTransfer } from './mirror.ts';

export interface MemorySystem {
  readonly view: ProgramView;
  readonly allocations: Allocations;
  readonly coherence: Coherence;
  readonly observers: Observers;
}

/** What lasts on a device from one batch to the next. */
export interface DeviceState {
  readonly index: number;
  readonly loadedImages: Set<number>;
  /** Absent when the device shares the host's memory. */
  readonly mirror?: Mirror;
}

type BatchPart = { readonly command: Command; readonly step: Step } | PlannedTransfer;

/** Message buffers are large, and each lives until its batch ends. */
const MAX_MESSAGE_BUFFERS = 16;

/** The operations of one submission, planned step by step in the order in which the device will run them. */
export class Batch {
  readonly operations: DeviceOperation[] = [];
  /** The steps that became operations, and the transfers around them, in order. */
  readonly parts: BatchPart[] = [];
  /** The commands that complete with it. */
  readonly commands: Command[] = [];
  readonly messageBuffers: MessageBuffer[] = [];
  private readonly newImages: number[] = [];
  private readonly plan: MirrorPlan | undefined;
  /** Once brought, it stays for the rest of the batch. */
  private hasAllUsm = false;

  constructor(
    private readonly device: DeviceState,
    private readonly system: MemorySystem,
  ) {
    const { coherence, view } = system;
    const onTransfer = (transfer: PlannedTransfer): void => void this.parts.push(transfer);
    this.plan = device.mirror && new MirrorPlan(device.mirror, this.operations, coherence, view.memory, onTransfer);
  }

  /** False if the step must wait for a later batch. Work between host addresses is done at once, when its turn comes. */
  add(command: Command, step: Step): boolean {
    const before = this.operations.length;
    const added = step.kind === 'launch' ? this.addLaunch(step, command.id) : this.addTransfer(step, command.id);
    if (added && this.operations.length > before) this.parts.push({ command, step });
    return added;
  }

  seal(): readonly DeviceOperation[] {
    if (this.plan) for (const buffer of this.messageBuffers) this.operations.push(buffer.readHeader());
    this.plan?.seal();
    return this.operations;
  }

  commit(): void {
    this.plan?.commit();
  }

  rollBack(): void {
    this.plan?.rollBack();
    for (const index of this.newImages) this.device.loadedImages.delete(index);
  }

  private addLaunch(step: LaunchStep, command: number): boolean {
    if (step.messageBytes > 0 && this.messageBuffers.length === MAX_MESSAGE_BUFFERS) return false;
    const reach = step.reachesAllUsm && !this.hasAllUsm ? [...step.reach, ...this.usableUsm()] : step.reach;
    // Even a write-only region is brought: programs count on the elements that a kernel skips keeping their values.
    let hasArrived = true;
    for (const { region } of reach) hasArrived = this.bring(region, command) && hasArrived;
    if (!hasArrived) return false;
    for (const { region, writes } of reach) if (writes) this.noteWrite(region, command);
    if (step.reachesAllUsm) {
      this.hasAllUsm = true;
      this.plan?.noteWriteToAllUsm(command);
    }

    const { imageIndex, image } = step.code;
    if (!this.device.loadedImages.has(imageIndex)) {
      this.device.loadedImages.add(imageIndex);
      this.newImages.push(imageIndex);
      this.operations.push({ kind: 'load', index: imageIndex, image });
    }
    const { messageBytes } = step;
    const launch = messageBytes > 0 ? { ...step.launch, messages: this.addMessageBuffer(messageBytes) } : step.launch;
    this.operations.push({ kind: 'launch', launch });
    return true;
  }

  private usableUsm(): MemoryAccess[] {
    const { deviceUsm, hostVisibleUsm } = this.system.allocations;
    const own = [...deviceUsm].filter(({ owner }) => owner?.device === this.device.index);
    return (this.plan ? [...own, ...hostVisibleUsm] : own).map((usm) => ({ region: wholeOf(usm), writes: true }));
  }

  private addMessageBuffer(capacity: number): number {
    const buffer = new MessageBuffer(capacity, this.system.allocations, this.system.view);
    this.messageBuffers.push(buffer);
    if (this.plan) {
      this.plan.cover(buffer.span);
      this.operations.push(buffer.writeHeader());
    }
    return buffer.span.address;
  }

  private addTransfer(step: TransferStep, command: number): boolean {
    if (step.to.region && this.system.coherence.isAwaited(step.to.region)) return false;
    const source = step.kind === 'copy' ? this.onDevice(step.from) : undefined;
    const destination = this.onDevice(step.to);
    if (!source && !destination) return this.transferOnHost(step, command);
    if (source && !this.bring(source, command)) return false;

    const to = { address: step.to.address, size: step.to.size };
    if (step.kind === 'fill') {
      this.operations.push({ kind: 'fill', span: to, pattern: step.pattern });
    } else {
      const from = { address: step.from.address, size: step.from.size };
      if (!source) this.operations.push({ kind: 'write', address: to.address, host: from });
      else if (!destination) this.operations.push({ kind: 'read', address: from.address, host: to });
      else this.operations.push({ kind: 'copy', from, to: to.address });
    }
    if (destination) this.noteWrite(destination, command);
    else if (step.to.region) this.plan?.noteHostWrite(step.to.region);
    return true;
  }

  private transferOnHost(step: TransferStep, command: number): boolean {
    if (this.operations.length > 0) return false;
    const { view, coherence, observers } = this.system;
    const source = step.kind === 'copy' ? step.from.region : undefined;
    if (source && !coherence.bringToHost({ region: source, place: ARENA, command })) return false;
    for (const observer of observers.all) observer.transferring?.(command, step);
    if (step.kind === 'fill') view.fill(step.to, step.pattern);
    else view.copy(step.from, step.to.address);
    if (step.to.region) noteWrite(step.to.region, ARENA);
    return true;
  }

  private onDevice({ region }: Endpoint): Region | undefined {
    return region && this.plan?.holds(region) ? region : undefined;
  }

  private bring(region: Region, command: number): boolean {
    return this.plan
      ? this.plan.bring(region, command)
      : this.system.coherence.bringToHost({ region, place: ARENA, command });
  }

  private noteWrite(region: Region, command: number): void {
    if (this.plan) this.plan.noteDeviceWrite(region, command);
    else noteWrite(region, ARENA);
  }
}
