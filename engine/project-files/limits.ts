/** What opening takes on. Each is well above a course's whole repository. */
import { LONGEST_NAME } from '../project/project.ts';
import { MIB } from '../sizes.ts';
import { BUILD_LIMITS } from '../toolchain/limits.ts';

export const LIMITS = {
  /** A zip as it is on disk. */
  zipBytes: 512 * MIB,
  /** Files in a zip or a folder, counting those that are skipped. */
  entries: 50_000,
  files: 3000,
  /** These two are of decompressed bytes. */
  fileBytes: BUILD_LIMITS.sourceBytes,
  totalBytes: 128 * MIB,
  /** With the folder that holds everything, which a name in the project then lacks. */
  pathLength: 2 * LONGEST_NAME,
} as const;
