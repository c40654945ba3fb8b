/** What one run may take. Beyond these lies a loop that never ends, which would take the tab or the disk with it. */
import { MIB } from '../sizes.ts';

export const RUN_LIMITS = {
  /** Standard output and error together, unless the request says otherwise. */
  outputBytes: 128 * MIB,
  /** Of all the files that the program has made or changed, and still has. */
  fileBytes: 1024 * MIB,
  /** Files and folders that it has made, and still has. */
  files: 20_000,
  openFiles: 1024,
  /** USM allocations and buffers at one time. */
  allocations: 500_000,
  queues: 100_000,
  failedAllocations: 10_000,
  unfinishedCommands: 500_000,
  /** The latest commands of profiling queues, whose times are kept. */
  profiledCommands: 1_000_000,
  /** Different ones: a message that repeats is given once. */
  warnings: 100,
} as const;
