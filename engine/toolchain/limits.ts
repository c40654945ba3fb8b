/** What one build may take. */
import { MIB } from '../sizes.ts';

export const BUILD_LIMITS = {
  /** One source or header. */
  sourceBytes: 32 * MIB,
  /** Any one file that a tool reads from the disk, or writes. */
  fileBytes: 256 * MIB,
  /** For one node of the action graph. */
  stepSeconds: 120,
  /** From one run of a tool. Later ones are counted, and not shown. */
  warnings: 500,
  /** Precompiled headers for other standards and macros, in the browser's store or the user's cache folder. */
  keptHeaders: 4,
} as const;
