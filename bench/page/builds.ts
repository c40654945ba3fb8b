/** How long the page takes from Run to the end of output. */
import { caseNames, readCase } from '../../e2e/support/cases.ts';
import type { Playground } from '../../e2e/support/playground.ts';
import { present } from '../../engine/expect.ts';
import { timeDpcpp } from '../commands.ts';
import { interleave, median, printHeading, printRow, summary, times } from '../figures.ts';
import type { Suite } from '../suite.ts';
import { applyEdit, KERNEL_AND_HOST_EDIT, KERNEL_EDIT } from './edit.ts';
import { ranFrontEnd, timeRun, withPlayground } from './timing.ts';

interface Program {
  readonly source: string;
  readonly expected: string;
}

async function timeEdit(playground: Playground, { source, expected }: Program, places: RegExp[]): Promise<number> {
  await playground.write(present(applyEdit(places, source), 'a place to edit'));
  const seconds = await timeRun(playground, expected);
  if (!(await ranFrontEnd(playground))) throw new Error('a cache answered for an edit');
  return seconds;
}

export const edit: Suite = ({ only, rounds }) =>
  withPlayground(async (playground) => {
    printHeading('From an edit to the end of output: seconds', 'case', 'kernel', 'kernel and host', 'DPC++', 'speeds');
    const ratios: number[][] = [];
    for (const name of only.length > 0 ? only : caseNames()) {
      const program = readCase(name);
      if (applyEdit(KERNEL_AND_HOST_EDIT, program.source) === undefined) {
        printRow(name, 'skipped: no kernel is a lambda written in its launch');
        continue;
      }
      // The edit comes after a first build, as it would for a user.
      await timeEdit(playground, program, KERNEL_EDIT);
      const [kernel = [], both = [], peer = []] = await interleave(
        rounds,
        () => timeEdit(playground, program, KERNEL_EDIT),
        () => timeEdit(playground, program, KERNEL_AND_HOST_EDIT),
        () => timeDpcpp(program.source, program.expected),
      );
      const speeds = [kernel, both].map((ours) => median(peer) / median(ours));
      ratios.push(speeds);
      printRow(name, ...[kernel, both, peer].map(summary), speeds.map(times).join(' '));
    }
    const medians = [0, 1].map((column) => times(median(ratios.map((row) => present(row[column])))));
    printRow(`median of ${ratios.length}`, '', '', '', medians.join(' '));
  });

export const again: Suite = ({ only: [name = 'matrix-add'], rounds }) =>
  withPlayground(async (playground) => {
    const program = readCase(name);
    const command = (targets: string, variables = ''): Promise<void> =>
      playground.setCommand(`${variables} icpx -fsycl -fsycl-targets=${targets} main.cpp`);
    const changes: Record<string, () => Promise<void>> = {
      variable: () => command('spir64,nvptx64', 'SETTING=1'),
      'target order': () => command('nvptx64,spir64'),
      device: () => playground.chooseDevice('webgpu'),
    };
    const afterEdit = async (): Promise<number> => {
      await playground.chooseDevice('native_cpu');
      await command('spir64,nvptx64');
      return timeEdit(playground, program, KERNEL_EDIT);
    };
    const afterChanges = Object.values(changes).map((change) => async () => {
      await change();
      const seconds = await timeRun(playground, program.expected);
      if (await ranFrontEnd(playground)) throw new Error('running again cost a front-end pass');
      return seconds;
    });
    await interleave(1, afterEdit, ...afterChanges);
    const [edits = [], ...others] = await interleave(rounds, afterEdit, ...afterChanges);
    printHeading(`Running ${name} again: seconds`, 'with another', 'again', 'after an edit', 'speed');
    Object.keys(changes).forEach((change, index) => {
      const samples = present(others[index]);
      printRow(change, summary(samples), summary(edits), times(median(edits) / median(samples)));
    });
  });

/** Fifty lines for each kernel, no two alike. */
function programOf(kernels: number): Program {
  const steps = (kernel: number): string[] =>
    Array.from(
      { length: 43 },
      (_, step) => `    x = (x ^ x >> ${(step % 13) + 3}) * ${2 * (kernel * 43 + step) + 1}u;`,
    );
  const functions = Array.from({ length: kernels }, (_, kernel) => [
    `void step${kernel}(sycl::queue &q, unsigned *data) {`,
    '  q.parallel_for(64, [=](sycl::id<1> i) {',
    '    unsigned x = data[i];',
    ...steps(kernel),
    '    data[i] = x;',
    '    if (i == 0) data[64]++;',
    '  }).wait();',
    '}',
  ]);
  const lines = [
    '#include <sycl/sycl.hpp>',
    ...functions.flat(),
    'int main() {',
    '  sycl::queue q;',
    '  unsigned *data = sycl::malloc_shared<unsigned>(65, q);',
    '  std::fill_n(data, 65, 0);',
    ...functions.map((_, kernel) => `  step${kernel}(q, data);`),
    '  std::cout << data[64];',
    '}',
  ];
  return { source: lines.join('\n'), expected: String(kernels) };
}

export const sources: Suite = ({ rounds }) =>
  withPlayground(async (playground) => {
    const sides = [10, 100].map((kernels) => () => timeEdit(playground, programOf(kernels), KERNEL_AND_HOST_EDIT));
    await interleave(1, ...sides);
    const [small = [], large = []] = await interleave(rounds, ...sides);
    printHeading('Ten times the source: seconds', '10 kernels, 500 lines', '100 kernels, 5,000 lines', 'growth');
    printRow(summary(small), summary(large), times(median(large) / median(small)));
  });
