/** Imports for the program's wait loop (`wasm/libsycl/wait.cpp`). */
import { now } from '../../clock.ts';
import { present } from '../../expect.ts';
import type { HostWait } from '../observers.ts';
import { Errc } from '../sycl-error.ts';
import { readCallSite, type ImportContext } from './context.ts';

export interface WaitImports {
  /** Gives a `Next`. A job's details go to the two words at `result`, and to the reply. */
  wait_step(goal: number, id: number, patience: number, callSite: number, result: number): number;
  /** Ends a host task, or the life of a host accessor. */
  host_work_end(command: number): void;
  /** Gives a `Status`. */
  command_status(command: number): number;
  /** Replies with three words for each command that holds this one back: its id, its queue and its device. */
  command_blockers(command: number): void;
  queue_is_empty(queue: number): number;
}

export const Goal = { commandStarted: 0, commandComplete: 1, queueEmpty: 2, everything: 3 } as const;
/** `untilStuck` gives up where `forever` reports a deadlock; `none` only runs the jobs that are ready. */
export const Patience = { forever: 0, untilStuck: 1, none: 2 } as const;
/** `sycl::info::event_command_status`. */
export const Status = { submitted: 0, running: 1, complete: 2 } as const;
export const Next = { finish: 0, block: 1, runHostTask: 2, printMessages: 3, recordError: 4 } as const;

export function waitImports({ scheduler, queues, view, reply }: ImportContext): WaitImports {
  const { pending } = scheduler.graph;
  const isEmpty = (queue: number): boolean => present(queues.get(queue)).pending === 0;

  function statusOf(command: number): number {
    const state = pending.get(command)?.state;
    return state === undefined ? Status.complete : state === 'running' ? Status.running : Status.submitted;
  }

  function isReached(goal: number, id: number): boolean {
    if (goal === Goal.commandStarted) return statusOf(id) !== Status.submitted;
    if (goal === Goal.commandComplete) return !pending.has(id);
    return goal === Goal.queueEmpty ? isEmpty(id) : pending.size === 0;
  }

  /** When each wait under way began, by the address of its call site, which lies in the frame of its loop. */
  const beginnings = new Map<number, number>();

  function endWait(goal: number, id: number, callSite: number): void {
    const started = present(beginnings.get(callSite));
    beginnings.delete(callSite);
    // The library's own waits have no call site, and a host accessor is a command.
    const location = goal === Goal.commandStarted ? undefined : readCallSite(view, callSite);
    if (!location) return;
    const wait: HostWait = {
      goal: goal === Goal.queueEmpty ? 'queue' : 'command',
      id,
      location,
      started,
      ended: now(),
    };
    for (const observer of scheduler.observers.all) observer.hostWaited?.(wait);
  }

  return {
    wait_step(goal, id, patience, callSite, result) {
      const isObserved = patience === Patience.forever && scheduler.observers.isAnyone;
      if (isObserved && !beginnings.has(callSite)) beginnings.set(callSite, now());
      const step = scheduler.nextStep(() => isReached(goal, id));
      if (isObserved && step === 'over') endWait(goal, id, callSite);
      if (step === 'stuck' && patience === Patience.forever)
        throw scheduler.deadlock(readCallSite(view, callSite) ?? scheduler.observers.hereAlways());
      if (typeof step === 'string') return step === 'busy' && patience !== Patience.none ? Next.block : Next.finish;
      switch (step.kind) {
        case 'host-task':
          present(pending.get(step.command)).times.started = now();
          view.words(result, 1).set([step.command]);
          return Next.runHostTask;
        case 'messages':
          reply(step.bytes);
          return Next.printMessages;
        case 'error':
          view.words(result, 2).set([step.queue, Errc[step.error.errc]]);
          reply(step.error.message);
          return Next.recordError;
      }
    },
    host_work_end(command) {
      scheduler.graph.complete(present(pending.get(command), 'a running host command'));
      scheduler.advance();
    },
    command_status: statusOf,
    command_blockers(command) {
      const words = [...pending.values()].flatMap(({ id, queue, dependents }) =>
        queue && dependents.some((dependent) => dependent.id === command) ? [id, queue.id, queue.device] : [],
      );
      reply(new Uint8Array(Uint32Array.from(words).buffer));
    },
    queue_is_empty: (queue) => Number(isEmpty(queue)),
  };
}
