/** The checker's place between a program and the runtime. `checker` gives it, once the program has been instantiated. */
import { fatalAt } from '../runtime/fatal.ts';
import { Goal, Next, Patience, Status } from '../runtime/imports/waiting.ts';
import type { SyclImports } from '../runtime/runtime.ts';
import type { Checker } from './checker.ts';
import type { CheckImports } from './library.ts';

/** Only what SYCL promises to wait for counts: the runtime also waits where it may, as in `sycl::free`. */
export function watchedImports(runtime: SyclImports, checker: () => Checker): Partial<SyclImports> {
  return {
    wait_step(goal, id, patience, callSite, result) {
      const next = runtime.wait_step(goal, id, patience, callSite, result);
      if (next === Next.runHostTask) checker().beginHostTask(checker().view.words(result >>> 0, 1)[0] ?? 0);
      if (next !== Next.finish || patience !== Patience.forever) return next;
      if (goal === Goal.commandStarted) checker().beginHostAccess(id);
      else checker().sawComplete(goal === Goal.queueEmpty ? 'queue' : 'command', id);
      return next;
    },
    command_status(command) {
      const status = runtime.command_status(command);
      if (status === Status.complete) checker().sawComplete('command', command);
      return status;
    },
    queue_is_empty(queue) {
      const isEmpty = runtime.queue_is_empty(queue);
      if (isEmpty) checker().sawComplete('queue', queue);
      return isEmpty;
    },
    usm_free: (address) => (checker().admitFree(address >>> 0) ? runtime.usm_free(address) : 0),
    command_copy(command, to, from, bytes) {
      runtime.command_copy(
        command,
        to,
        from,
        checker().commands.admitTransfer(command, to >>> 0, from >>> 0, bytes >>> 0),
      );
    },
    command_fill(command, to, bytes, pattern, patternBytes) {
      const admitted = checker().commands.admitTransfer(command, to >>> 0, undefined, bytes >>> 0);
      runtime.command_fill(command, to, admitted - (admitted % patternBytes), pattern, patternBytes);
    },
  };
}

export function checkImports(checker: () => Checker): CheckImports {
  return {
    found: (report) => checker().stage.takeReport(report >>> 0),
    find_span(stamp, span) {
      const { stage, view } = checker();
      const { first, end, precedes } = stage.order.turnAt(stamp, stage.actor);
      new Float64Array(view.memory.wasm.buffer, span >>> 0, 3).set([first, end, Number(precedes)]);
    },
    conflicted(stamp) {
      const { stage } = checker();
      stage.noteConflict(stage.order.turnAt(stamp, stage.actor).actor);
    },
    site_at: (file, line, column) =>
      checker().stage.addHostSite({ file: checker().view.text(file >>> 0), line, column }),
    host_access(address, bytes, use, site, clear) {
      const stretch = checker().judgeHostAccess({ address: address >>> 0, size: bytes >>> 0 }, use, site);
      if (stretch)
        checker()
          .view.words(clear >>> 0, 2)
          .set(stretch);
      return Number(stretch !== undefined);
    },
    note_accessor(command, first, discardedBytes, returnsHome) {
      const { stage, claims, commands } = checker();
      const allocation = stage.memories.at(first >>> 0)?.allocation;
      if (allocation) claims.claimForBuffer(allocation, returnsHome !== 0);
      if (discardedBytes !== 0)
        commands.extrasOf(command).discarded.push({ address: first >>> 0, size: discardedBytes >>> 0 });
    },
    note_local_accessor(command, address, size, elementBytes) {
      const { stage, commands } = checker();
      commands.extrasOf(command).localAccessors.push({ address, size, elementBytes, location: stage.caller });
    },
    out_of_memory(bytes) {
      throw fatalAt(
        'check-limit',
        `the checker needs ${Math.ceil(bytes / 2 ** 20)} MiB more, and there is no room: a checked program takes 5 ` +
          'times the size of its buffers and USM, and has under 4 GiB in all. Check a smaller problem',
        checker().stage.caller,
      );
    },
  };
}
