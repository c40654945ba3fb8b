import type { IndexSpace } from '../../engine/trace/records.ts';

export function formatCount(count: number): string {
  return count.toLocaleString('en');
}

export function formatSizes(sizes: readonly number[]): string {
  return sizes.map(formatCount).join(' × ');
}

export function formatId(id: readonly number[]): string {
  return id.length === 1 ? id.join() : `(${id.join(', ')})`;
}

export function formatSpace({ global, local }: IndexSpace): string {
  return formatSizes(global) + (local ? ` in groups of ${formatSizes(local)}` : '');
}

/** For an axis or a legend, where a few digits do. */
export function formatRounded(value: number, digits = 5): string {
  const rounded = Number(value.toPrecision(digits));
  if (Number.isSafeInteger(value) && Math.abs(value) < 1e7) return String(value);
  return Math.abs(rounded) >= 1e7 ? value.toExponential(digits - 1).replace(/\.?0*e/, 'e') : String(rounded);
}
