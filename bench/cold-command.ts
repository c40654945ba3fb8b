import { readCase } from '../e2e/support/cases.ts';
import { SYCLPAD, timeCommands, timeDpcpp } from './commands.ts';
import { interleave, median, printHeading, printRow, summary, times } from './figures.ts';
import type { Suite } from './suite.ts';

const TYPICAL_CASES = ['matrix-add', 'tiled-matmul', 'reductions'];

export const command: Suite = async ({ only, rounds }) => {
  printHeading('syclpad run in a new process: seconds', 'case', 'syclpad', 'DPC++', 'speed');
  for (const name of only.length > 0 ? only : TYPICAL_CASES) {
    const { source, expected } = readCase(name);
    const [ours = [], peers = []] = await interleave(
      rounds,
      () => timeCommands(source, expected, [[...SYCLPAD, 'run', '-O2', 'main.cpp']], 'native_cpu:*'),
      () => timeDpcpp(source, expected),
    );
    printRow(name, summary(ours), summary(peers), times(median(peers) / median(ours)));
  }
};
