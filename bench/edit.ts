/** From a launch to the opening brace of the lambda that it is given. */
const KERNEL = /\b(parallel_for\w*|single_task)\b[^;]*?\[=[^\]]*\][^{;]*\{/;
const MAIN = /\bint\s+main\s*\([^)]*\)[^{;]*\{/;

export interface Edit {
  readonly name: string;
  /** Each matches up to where a statement can go. */
  readonly places: readonly RegExp[];
  readonly changesHost: boolean;
}

/** An edit inside a kernel lets syclpad keep the host object, so it is the kinder of the two. */
export const EDITS: readonly Edit[] = [
  { name: 'kernel', places: [KERNEL], changesHost: false },
  { name: 'kernel and host', places: [KERNEL, MAIN], changesHost: true },
];

let serial = 0;

/**
 * The source with a statement that has never been seen before in each place, or undefined if it lacks one of them. The
 * statement is volatile, so it changes the optimised code too; the output stays the same.
 */
export function applyEdit({ places }: Edit, source: string): string | undefined {
  if (!places.every((place) => place.test(source))) return undefined;
  const statement = `[[maybe_unused]] volatile int edited = ${++serial};`;
  return places.reduce((text, place) => text.replace(place, `$& ${statement}`), source);
}
