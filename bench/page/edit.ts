/** From a launch to the opening brace of the lambda that it is given. */
const KERNEL = /\b(parallel_for\w*|single_task)\b[^;]*?\[=[^\]]*\][^{;]*\{/;
const MAIN = /\bint\s+main\s*\([^)]*\)[^{;]*\{/;

/** Each pattern matches up to where a statement can go. An edit inside a kernel lets syclpad keep the host object. */
export const KERNEL_EDIT = [KERNEL];
export const KERNEL_AND_HOST_EDIT = [KERNEL, MAIN];

let serial = 0;

/**
 * The source with a statement that has never been seen before in each place, or undefined if it lacks one of them. The
 * statement is volatile, so it changes the optimised code too; the output stays the same.
 */
export function applyEdit(places: readonly RegExp[], source: string): string | undefined {
  if (!places.every((place) => place.test(source))) return undefined;
  const statement = `[[maybe_unused]] volatile int edit${++serial} = ${serial};`;
  return places.reduce((text, place) => text.replace(place, `$& ${statement}`), source);
}
