/**
 * Functions among which every cycle of direct calls has one: those that a depth-first search meets again. Where such a
 * one is not `eligible`, its caller in the cycle stands in.
 */
export function recursiveFunctions(
  callees: ReadonlyMap<number, readonly number[]>,
  eligible: (index: number) => boolean,
): number[] {
  const found = new Set<number>();
  const isOnPath = new Map<number, boolean>();
  const path: { readonly index: number; readonly rest: Iterator<number, undefined> }[] = [];
  const enter = (index: number): void => {
    isOnPath.set(index, true);
    path.push({ index, rest: (callees.get(index) ?? []).values() });
  };
  for (const root of callees.keys()) {
    if (!isOnPath.has(root)) enter(root);
    for (let caller; (caller = path.at(-1));) {
      const callee = caller.rest.next().value;
      if (callee === undefined) {
        isOnPath.set(caller.index, false);
        path.pop();
      } else if (isOnPath.get(callee)) found.add(eligible(callee) ? callee : caller.index);
      else if (!isOnPath.has(callee)) enter(callee);
    }
  }
  return [...found].filter(eligible);
}
