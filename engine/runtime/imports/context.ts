import type { SourceLocation } from '../../diagnostic.ts';
import type { Device } from '../device.ts';
import type { RunEvent } from '../events.ts';
import type { Region } from '../memory/allocations.ts';
import type { ProgramView } from '../memory/program-view.ts';
import type { Queue } from '../schedule/command.ts';
import type { Scheduler } from '../schedule/scheduler.ts';
import type { Chooser } from '../selection/chooser.ts';

/** What the groups of imports share. */
export interface ImportContext {
  /** The visible devices: a `sycl::device` is an index into them. */
  readonly devices: readonly Device[];
  readonly chooser: Chooser;
  readonly scheduler: Scheduler;
  readonly view: ProgramView;
  readonly queues: Map<number, Queue>;
  /** Buffers and sub-buffers. */
  readonly buffers: Map<number, Region>;
  readonly emit: (event: RunEvent) => void;
  /** Leaves text or bytes for the program to fetch with `read_reply`. */
  readonly reply: (content: string | Uint8Array) => void;
}

/** Reads a `sycl::detail::call_site`. A call from one of our own headers has no file. */
export function readCallSite(view: ProgramView, address: number): SourceLocation | undefined {
  const words = view.wordsThrough(address + 12);
  const at = address / 4;
  if (!words[at]) return undefined;
  const path = view.literal(words[at]);
  return { file: path.startsWith('./') ? path.slice(2) : path, line: words[at + 1] ?? 0, column: words[at + 2] ?? 0 };
}
