export const MIB = 1 << 20;

/** Rounded up, so that a size past a limit never reads as the limit. */
export function mebibytes(bytes: number): string {
  return `${(Math.ceil((bytes / MIB) * 10) / 10).toLocaleString('en')} MiB`;
}
