/** The range of a snapshot's values, which a plot or a heat map is scaled to. */

export interface Extremes {
  /** Of the finite values. Both are 0 if there is none. */
  readonly min: number;
  readonly max: number;
  readonly nans: number;
  /** Infinities. */
  readonly above: number;
  readonly below: number;
}

export function extremesOf(numbers: Float64Array): Extremes {
  let [min, max, nans, above, below] = [Infinity, -Infinity, 0, 0, 0];
  for (const value of numbers) {
    if (Number.isNaN(value)) nans++;
    else if (value === Infinity) above++;
    else if (value === -Infinity) below++;
    else {
      min = Math.min(min, value);
      max = Math.max(max, value);
    }
  }
  return min > max ? { min: 0, max: 0, nans, above, below } : { min, max, nans, above, below };
}

/** From 0 at `min` to 1 at `max`. Halving first keeps the widest range of doubles from overflowing. */
export function shareOfRange(value: number, { min, max }: Extremes): number {
  const range = max / 2 - min / 2;
  return range > 0 ? (value / 2 - min / 2) / range : 0.5;
}
