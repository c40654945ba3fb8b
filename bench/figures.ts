/** Sums up samples, and prints them. */
import { present } from '../engine/expect.ts';

export function median(samples: readonly number[]): number {
  const sorted = samples.toSorted((a, b) => a - b);
  return (present(sorted[(sorted.length - 1) >> 1]) + present(sorted[sorted.length >> 1])) / 2;
}

export function geometricMean(ratios: readonly number[]): number {
  return Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
}

const rounded = (value: number): string => String(Number(value.toPrecision(3)));

export function summary(samples: readonly number[]): string {
  const range = samples.length > 1 ? ` (${rounded(Math.min(...samples))} to ${rounded(Math.max(...samples))})` : '';
  return rounded(median(samples)) + range;
}

export function times(ratio: number): string {
  return `${ratio.toFixed(2)}x`;
}

export function printHeading(title: string, ...columns: string[]): void {
  console.log(`\n${title}\n`);
  printRow(...columns);
}

export function printRow(...cells: string[]): void {
  console.log(cells.reduce((line, cell, index) => `${line.padEnd(28 * index - 1)} ${cell}`));
}

/** Runs each side in turn, round after round, so that a change in the machine's load falls on all alike. */
export async function interleave<T>(rounds: number, ...sides: (() => Promise<T>)[]): Promise<T[][]> {
  const samples = sides.map((): T[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, side] of sides.entries()) present(samples[index]).push(await side());
  }
  return samples;
}
