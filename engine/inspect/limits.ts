/** What one inspection may take. Parts of a file can overlap and nest, so its size alone bounds nothing. */
import { type DiagnosticError, errorAt } from '../diagnostic.ts';
import { mebibytes, MIB } from '../sizes.ts';

export const INSPECT_LIMITS = {
  fileBytes: 256 * MIB,
  decompressedBytes: 256 * MIB,
  /** Containers inside containers. */
  nesting: 12,
  /** Nodes and fields together. */
  parts: 1_000_000,
  /** How many times over the bytes may be read. */
  passes: 32,
  problems: 20,
  disassembledBytes: 8 * MIB,
  /** For reading a file, or for one disassembly. In the page it allows for the download of clang. */
  seconds: 120,
} as const;

export function limitError(message: string): DiagnosticError {
  return errorAt('limit', message);
}

export function checkFileSize(size: number, name: string): void {
  if (size <= INSPECT_LIMITS.fileBytes) return;
  throw limitError(
    `${name} has ${mebibytes(size)}, and syclpad inspects files of up to ${mebibytes(INSPECT_LIMITS.fileBytes)}`,
  );
}
