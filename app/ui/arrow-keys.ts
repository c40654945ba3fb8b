const STEP_KEYS = { horizontal: ['ArrowLeft', 'ArrowRight'], vertical: ['ArrowUp', 'ArrowDown'] } as const;

/** Where an arrow key, Home or End leads in a list that wraps round. Undefined for any other key. */
export function indexAfterKey(
  key: string,
  current: number,
  count: number,
  direction: keyof typeof STEP_KEYS,
): number | undefined {
  const [back, forward] = STEP_KEYS[direction];
  const targets: Record<string, number> = { [back]: current - 1, [forward]: current + 1, Home: 0, End: -1 };
  const target = targets[key];
  return target === undefined ? undefined : (target + count) % count;
}
