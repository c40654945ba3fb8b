/** What opening takes on. Each is well above a course's whole repository. */
import { LONGEST_NAME } from '../project/project.ts';

export const MIB = 1 << 20;

export const LIMITS = {
  /** A zip as it is on disk. */
  zipBytes: 512 * MIB,
  /** Files in a zip or a folder, counting those that are skipped. */
  entries: 50_000,
  files: 3000,
  /** These two are of decompressed bytes. */
  fileBytes: 32 * MIB,
  totalBytes: 128 * MIB,
  /** With the folder that holds everything, which a name in the project then lacks. */
  pathLength: 2 * LONGEST_NAME,
} as const;
