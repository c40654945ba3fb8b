/** What checking costs: each kernel's time and memory under the checker, over those of the same kernel on one thread. */
import { join } from 'node:path';
import { execute, SYCLPAD } from '../commands.ts';
import { interleave, median, printHeading, printRow, summary, times } from '../figures.ts';
import type { Suite } from '../suite.ts';

const KERNELS = ['triad', 'naive product', 'tiled product', 'stencil', 'histogram', 'reduction', 'n-body'];

interface Sample {
  readonly ms: number;
  readonly dataBytes: number;
  readonly grownBytes: number;
}

/** A finding would fail the command. */
async function measure(program: string, kernel: string): Promise<Sample> {
  const output = await execute(['taskset', '-c', '0', ...SYCLPAD, 'run', program, '--', kernel], 'native_cpu:*');
  const [ms = NaN, dataBytes = NaN, grownBytes = NaN] = output.split(' ').map(Number);
  return { ms, dataBytes, grownBytes };
}

export const checker: Suite = async ({ only, rounds }) => {
  const build = [...SYCLPAD, 'cc', '-fsycl', '-O2', join(import.meta.dirname, 'kernels.cpp'), '-o'];
  await execute([...build, 'plain']);
  await execute([...build, 'checked', '--check']);
  printHeading('The checker, on one thread: milliseconds', 'kernel', 'unchecked', 'checked', 'time', 'memory');
  for (const kernel of only.length > 0 ? only : KERNELS) {
    const sides = ['plain', 'checked'].map((program) => () => measure(program, kernel));
    const [plain = [], checked = []] = await interleave(rounds, ...sides);
    const [before = [], after = []] = [plain, checked].map((samples) => samples.map(({ ms }) => ms));
    const growth = (samples: Sample[]): number => median(samples.map((each) => each.grownBytes / each.dataBytes));
    const memory = 1 + growth(checked) - growth(plain);
    printRow(kernel, summary(before), summary(after), times(median(after) / median(before)), times(memory));
  }
};
