/**
 * Follows a checked run. The program runs on one thread, and each command as soon as it may; wasm/libcheck watches the
 * accesses, and this tells it whose they are and how SYCL orders them.
 */
import type { Diagnostic } from '../diagnostic.ts';
import { present } from '../expect.ts';
import type { Span } from '../runtime/device.ts';
import type { RunEvent } from '../runtime/events.ts';
import type { Allocation } from '../runtime/memory/allocations.ts';
import { USER_MEMORY } from '../runtime/memory/copies.ts';
import type { ProgramView } from '../runtime/memory/program-view.ts';
import type { RunObserver } from '../runtime/observers.ts';
import type { Command, TransferStep } from '../runtime/schedule/command.ts';
import type { Edge } from '../runtime/schedule/ordering.ts';
import { Use } from './abi.ts';
import { CommandChecker } from './commands.ts';
import { HostClaims, type BufferClaim } from './host-claims.ts';
import { afterFree, leak, liveBuffer, unordered } from './incidents.ts';
import type { CheckLibrary } from './library.ts';
import type { Actor } from './order.ts';
import { Stage } from './stage.ts';

/** These end a run whatever was found before. Any other crash after a finding is likely to come from it. */
const OWN_CAUSES = ['deadlock', 'check-limit', 'internal'];

export class Checker implements RunObserver {
  readonly stage: Stage;
  readonly claims: HostClaims;
  readonly commands: CommandChecker;
  private readonly pending = new Map<number, Command>();
  /** The host tasks under way, innermost last. */
  private readonly tasks: Command[] = [];
  /** The host's code must go on in a new turn. */
  private isInterrupted = true;

  constructor(
    library: CheckLibrary,
    readonly view: ProgramView,
    private readonly emit: (event: RunEvent) => void,
  ) {
    this.stage = new Stage(library, view.memory.wasm, (progress) => emit({ kind: 'check', progress }));
    this.claims = new HostClaims(this.stage.order);
    this.commands = new CommandChecker(this.stage, this.claims, view);
    this.importEnding();
    this.stage.tick();
  }

  allocated(allocation: Allocation): void {
    this.stage.memories.allocated(allocation);
  }

  freed(allocation: Allocation): void {
    this.stage.memories.freed(allocation, allocation.id > 0 ? this.stage.caller : undefined);
    this.claims.buffers.delete(allocation);
  }

  holdsBack(allocation: Allocation, release: () => void): boolean {
    return allocation.owner !== undefined && this.stage.memories.hold(allocation, release);
  }

  submitted(command: Command, edges: readonly Edge[]): void {
    this.supplyMissingWait();
    const { id, queue, work, accesses, location } = command;
    this.stage.order.submit(
      id,
      edges.map(({ from }) => from),
      queue?.id,
      this.task,
    );
    this.pending.set(id, command);
    this.commands.submitted(command);
    if (queue) for (const claim of this.claimsOf(command)) claim.user = { command, location, use: Use.read };
    if (work.kind === 'host-task')
      for (const { region, writes } of accesses)
        if (writes) this.claims.noteWrite(region.allocation, { command, location, use: Use.write });
    this.isInterrupted = true;
  }

  transferring(command: number, step: TransferStep): void {
    this.commands.transfer(present(this.pending.get(command)), step);
  }

  completed(command: Command): void {
    const { id, work } = command;
    const actor = present(this.stage.order.actor(id));
    this.stage.end();
    if (work.kind === 'host-accessor') {
      this.stage.order.endHostAccess(actor);
      for (const claim of this.claimsOf(command)) claim.hostAccessors = Math.max(claim.hostAccessors - 1, 0);
    } else this.stage.order.resolve(actor);
    if (work.kind === 'update-host') for (const claim of this.claimsOf(command)) claim.updater = actor;
    if (this.tasks.at(-1) === command) this.tasks.pop();
    this.pending.delete(id);
    this.commands.completed(command);
    this.isInterrupted = true;
  }

  importEnding(): void {
    if (this.isInterrupted) this.stage.begin(this.tasks.at(-1));
    this.isInterrupted = false;
  }

  beginHostTask(command: number): void {
    this.tasks.push(present(this.pending.get(command)));
    this.goOn();
  }

  /** The program has learnt that a command, or all of a queue's, has completed. */
  sawComplete(goal: 'command' | 'queue', id: number): void {
    const { order } = this.stage;
    const actor = order.actor(id);
    if (goal === 'queue') order.awaitedQueue(id, this.task);
    else if (actor) order.awaited([actor], this.task);
    this.goOn();
  }

  beginHostAccess(id: number): void {
    const command = present(this.pending.get(id));
    const { order, library, memories } = this.stage;
    order.awaited(present(order.actor(id)).predecessors, this.task);
    const isHome = command.work.kind === 'host-accessor' && command.work.place === USER_MEMORY;
    for (const claim of this.claimsOf(command)) {
      claim.hostAccessors++;
      if (isHome) claim.writer = undefined;
    }
    // Probes do not tie writes to a buffer's host memory to its shadow.
    for (const { region } of isHome ? command.accesses.filter(({ writes }) => writes) : []) {
      const memory = present(memories.of(region.allocation));
      library.define(memory.region, region.address - memory.address, region.size, 1);
    }
    this.goOn();
  }

  /** False if the memory has been freed already. */
  admitFree(address: number): boolean {
    this.supplyMissingWait();
    this.importEnding();
    const { stage } = this;
    const memory = stage.memories.at(address);
    if (memory?.address !== address || !memory.allocation?.owner) return true;
    if (!memory.freed) stage.library.host_free(memory.region);
    else stage.add(afterFree(stage.party(stage.library.calling_site(), Use.free), 'the host', memory));
    this.supplyMissingWait();
    return !memory.freed;
  }

  /** Gives the first and last address of the ordinary memory around `span` that the host may use so, if it may. */
  judgeHostAccess(span: Span, use: number, site: number): readonly [number, number] | undefined {
    const { stage } = this;
    const verdict = this.claims.judge(span, use, stage.actor);
    if ('length' in verdict) return verdict;
    const party = stage.party(site, use);
    if ('copy' in verdict) {
      stage.noteConflict(verdict.copy.actor);
      stage.add(unordered(party, verdict.copy.party, 'host memory'));
    } else stage.add(liveBuffer(party, verdict.party, stage.memories.of(verdict.buffer.allocation)));
    return undefined;
  }

  /** Gives the findings, and then the diagnostics of the crash that ended the run, if one did. */
  finish(crash: readonly Diagnostic[] | undefined): Diagnostic[] {
    const { stage } = this;
    stage.end();
    if (!crash) for (const memory of stage.memories.liveUsm) stage.log.add(leak(memory)).count++;
    this.emit({ kind: 'check', progress: { ...stage.done, findings: [] } });
    const findings = stage.log.diagnostics();
    const hasCause = findings.some(({ severity }) => severity === 'error');
    const ending = (crash ?? []).map((diagnostic): Diagnostic => {
      if (diagnostic.kind === 'deadlock')
        return { ...diagnostic, finding: { count: 1, commands: this.heldUp(), workItems: [] } };
      if (!hasCause || OWN_CAUSES.includes(diagnostic.kind)) return diagnostic;
      return { ...diagnostic, severity: 'note', message: `after that, the program crashed: ${diagnostic.message}` };
    });
    return [...findings, ...ending];
  }

  private heldUp(): number[] {
    const holder = [...this.pending.values()].find(
      ({ state, dependents }) => state === 'running' && dependents.length > 0,
    );
    return holder ? [holder.id, ...holder.dependents.slice(0, 1).map(({ id }) => id)] : [];
  }

  private get task(): Actor | undefined {
    return this.stage.order.actor(this.tasks.at(-1)?.id ?? 0);
  }

  private claimsOf({ accesses }: Command): BufferClaim[] {
    return accesses.flatMap(({ region }) => this.claims.buffers.get(region.allocation) ?? []);
  }

  private supplyMissingWait(): void {
    if (!this.stage.lacksWait) return;
    this.stage.lacksWait = false;
    this.stage.order.supplyWait();
    this.isInterrupted = true;
  }

  private goOn(): void {
    this.isInterrupted = true;
    this.importEnding();
  }
}
