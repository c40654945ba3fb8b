/** Imports for queues, and for the command that a handler puts together. */
import { present } from '../../expect.ts';
import type { Extent } from '../../ir/kernel.ts';
import { fatalAt } from '../fatal.ts';
import type { KernelCode } from '../kernel-catalog.ts';
import { checkKernel, type LaunchShape } from '../launch-checks.ts';
import { RUN_LIMITS } from '../limits.ts';
import { ConstantPool } from '../memory/constant-pool.ts';
import type { ProgramView } from '../memory/program-view.ts';
import { CommandBuilder } from '../schedule/command-builder.ts';
import type { Queue } from '../schedule/command.ts';
import { Profiles } from '../schedule/profiles.ts';
import { SyclError } from '../sycl-error.ts';
import type { ImportContext } from './context.ts';

export interface CommandImports {
  queue_create(device: number, inOrder: number, profiling: number): number;
  queue_release(queue: number): void;
  /** `site` is the same whenever the same call of the user's submits, or else 0. */
  command_begin(queue: number, site: number): number;
  command_depend(command: number, earlier: number): void;
  command_access(command: number, buffer: number, writes: number): number;
  /** `kernel` is the address of its key, and `shape` that of a `launch_shape`. */
  command_launch(
    command: number,
    kernel: number,
    block: number,
    blockBytes: number,
    shape: number,
    localBytes: number,
    messageBytes: number,
  ): number;
  /** Says how the program states the index space of a kernel that is launched in another shape. */
  command_state_shape(command: number, shape: number): void;
  command_copy(command: number, to: number, from: number, bytes: number): void;
  command_fill(command: number, to: number, bytes: number, pattern: number, patternBytes: number): void;
  /** Stores the address at `result`. */
  command_temporary(command: number, bytes: number, filledByHost: number, result: number): number;
  command_host_task(command: number): void;
  command_update_host(command: number, buffer: number): void;
  command_barrier(command: number, awaitsQueue: number): void;
  command_submit(command: number): number;
  command_discard(command: number): void;
  /** In nanoseconds: submission, start or end, for `which` from 0 to 2. Negative if its queue does not profile. */
  command_time(command: number, which: number): number;
}

export function commandImports(context: ImportContext): CommandImports {
  const { scheduler, devices, queues, buffers, chooser, view } = context;
  const constants = new ConstantPool(scheduler.system.allocations, view);
  const builders = new Map<number, CommandBuilder>();
  const profiles = new Profiles();
  const chosenCode = devices.map(() => new Map<number, KernelCode>());
  const builder = (id: number): CommandBuilder => present(builders.get(id), 'an open command group');
  const isLive = (buffer: number): boolean => buffers.has(buffer);
  let lastQueue = 0;

  function codeFor(keyAddress: number, { queue, device }: CommandBuilder): KernelCode {
    const chosen = present(chosenCode[queue.device]);
    let code = chosen.get(keyAddress);
    if (!code) {
      code = chooser.selectCode(view.text(keyAddress), queue.device);
      checkKernel(code.kernel, device.description);
      chosen.set(keyAddress, code);
    }
    return code;
  }

  return {
    queue_create(device, inOrder, profiling) {
      if (queues.size >= RUN_LIMITS.queues) throw tooManyQueues();
      const id = ++lastQueue;
      const queue: Queue = { id, device, inOrder: inOrder !== 0, profiling: profiling !== 0, pending: 0 };
      queues.set(id, queue);
      for (const observer of scheduler.observers.all)
        observer.queueCreated?.(queue, present(devices[device]).description);
      return id;
    },
    queue_release: (queue) => void queues.delete(queue),
    command_begin(queueId, site) {
      const queue = present(queues.get(queueId));
      const opened = new CommandBuilder(queue, present(devices[queue.device]), site, scheduler, constants);
      builders.set(opened.id, opened);
      return opened.id;
    },
    command_depend: (command, earlier) => void builder(command).after.push(earlier),
    command_access(command, buffer, writes) {
      const region = buffers.get(buffer);
      if (!region) throw new SyclError('invalid', "the accessor's buffer has been destroyed");
      const open = builder(command);
      open.buffers.push(buffer);
      open.accesses.push({ region, writes: writes !== 0 });
      return 0;
    },
    command_launch(command, kernel, block, blockBytes, shape, localAccessorBytes, extraMessageBytes) {
      const open = builder(command);
      open.addLaunch({
        code: codeFor(kernel, open),
        shape: readShape(view, shape),
        arguments: view.keep(block, blockBytes),
        localAccessorBytes,
        extraMessageBytes,
      });
      return 0;
    },
    command_state_shape(command, shape) {
      builder(command).statedShape = readShape(view, shape);
    },
    command_copy: (command, to, from, size) => builder(command).addCopy({ address: from, size }, to),
    command_fill(command, address, size, pattern, patternBytes) {
      builder(command).addFill({ address, size }, view.keep(pattern, patternBytes));
    },
    command_temporary(command, bytes, filledByHost, result) {
      const address = builder(command).addTemporary(bytes, filledByHost !== 0);
      view.words(result, 1).set([address]);
      return 0;
    },
    command_host_task(command) {
      builder(command).hostWork = { kind: 'host-task' };
    },
    command_update_host(command, buffer) {
      builder(command).hostWork = { kind: 'update-host', region: present(buffers.get(buffer)) };
    },
    command_barrier(command, awaitsQueue) {
      builder(command).barrier = awaitsQueue ? 'queue' : 'events';
    },
    command_submit(id) {
      const open = builder(id);
      if (!open.buffers.every(isLive)) {
        throw new SyclError(
          'invalid',
          'a buffer was destroyed inside its command group: declare it before the call of submit',
        );
      }
      const { times } = open.submit();
      builders.delete(id);
      if (open.queue.profiling) profiles.add(id, times);
      return 0;
    },
    command_discard(command) {
      builder(command).freeTemporaries();
      builders.delete(command);
    },
    command_time(command, which) {
      const times = profiles.get(command);
      // Browsers coarsen their clocks, and programs divide by durations: each time is at least 1 ns after the last.
      return times ? Math.round(present([times.submitted, times.started, times.ended][which]) * 1e6) + which : -1;
    },
  };
}

function readShape(view: ProgramView, address: number): LaunchShape {
  const words = view.wordsThrough(address + 32);
  const at = address / 4;
  const dimensions = words[at] ?? 1;
  const hasWorkGroups = ((words[at + 4] ?? 0) & 0xff) !== 0;
  const localSize = hasWorkGroups ? readExtent(words, at + 5, dimensions) : undefined;
  return { dimensions, globalSize: readExtent(words, at + 1, dimensions), localSize };
}

/** A `launch_shape` has its sizes in SYCL's order, which is the reverse of an `Extent`'s. */
function readExtent(words: Uint32Array, first: number, dimensions: number): Extent {
  const last = first + dimensions - 1;
  return [words[last] ?? 1, dimensions > 1 ? (words[last - 1] ?? 1) : 1, dimensions > 2 ? (words[first] ?? 1) : 1];
}

function tooManyQueues(): Error {
  const count = RUN_LIMITS.queues.toLocaleString('en');
  return fatalAt('limit', `the program was stopped with ${count} queues at a time: look for a loop that never ends`);
}
