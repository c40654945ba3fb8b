/** From a launch to the opening brace of the lambda that it is given. */
const KERNEL_OPENING = /\b(parallel_for\w*|single_task)\b[^;]*?\[=[^\]]*\][^{;]*\{/;

/**
 * The source with a statement added to its first kernel, or undefined if no kernel is a lambda in its launch. The
 * statement is volatile, so it changes the optimised kernel and no cache can answer; the output stays the same.
 */
export function editKernel(source: string, serial: number): string | undefined {
  if (!KERNEL_OPENING.test(source)) return undefined;
  return source.replace(KERNEL_OPENING, `$& [[maybe_unused]] volatile int edited = ${serial};`);
}
