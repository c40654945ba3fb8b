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

function edited({ source, expected }: Program, places: RegExp[]): Program {
  return { source: present(applyEdit(places, source), 'a place to edit'), expected };
}

async function timeEdit(playground: Playground, { source, expected }: Program): Promise<number> {
  const seconds = await timeRun(playground, expected, source);
  if (!(await ranFrontEnd(playground))) throw new Error('a cache answered for an edit');
  return seconds;
}

export const edit: Suite = ({ only, rounds }) =>
  withPlayground(async (playground) => {
    printHeading('From an edit to the end of output: seconds', 'case', 'kernel and host', 'kernel', 'DPC++', 'speeds');
    const ratios: number[][] = [];
    for (const name of only.length > 0 ? only : caseNames()) {
      const program = readCase(name);
      if (applyEdit(KERNEL_AND_HOST_EDIT, program.source) === undefined) {
        printRow(name, 'skipped: no kernel is a lambda written in its launch');
        continue;
      }
      // The first edit leaves nothing to reuse. The second is made on top of it, as a user's would be.
      let latest = program;
      const [both = [], kernel = [], peer = []] = await interleave(
        rounds,
        () => timeEdit(playground, (latest = edited(program, KERNEL_AND_HOST_EDIT))),
        () => timeEdit(playground, edited(latest, KERNEL_EDIT)),
        () => timeDpcpp(program.source, program.expected),
      );
      const speeds = [both, kernel].map((ours) => median(peer) / median(ours));
      ratios.push(speeds);
      printRow(name, ...[both, kernel, peer].map(summary), speeds.map(times).join(' '));
    }
    printRow(`median of ${ratios.length}`, '', '', '', mediansOf(ratios));
  });

/** The last spends most of a run in its own kernels, which have 18 million work-items. */
const CASES_TO_REPEAT = ['index-write', 'usm-kinds', 'tiled-matmul', 'reductions', 'matrix-add'];

export const again: Suite = ({ only, rounds }) =>
  withPlayground(async (playground) => {
    const command = (targets: string, variables = ''): Promise<void> =>
      playground.setCommand(`${variables} icpx -fsycl -fsycl-targets=${targets} main.cpp`);
    const changes: Record<string, () => Promise<void>> = {
      variable: () => command('spir64,nvptx64', 'SETTING=1'),
      'target order': () => command('nvptx64,spir64'),
      device: () => playground.chooseDevice('webgpu'),
    };
    printHeading('Running again with another: seconds', 'case', 'after an edit', ...Object.keys(changes), 'speeds');
    const ratios: number[][] = [];
    for (const name of only.length > 0 ? only : CASES_TO_REPEAT) {
      const program = readCase(name);
      const afterEdit = async (): Promise<number> => {
        await playground.chooseDevice('native_cpu');
        await command('spir64,nvptx64');
        return timeEdit(playground, edited(program, KERNEL_EDIT));
      };
      const afterChanges = Object.values(changes).map((change) => async () => {
        await change();
        const seconds = await timeRun(playground, program.expected);
        if (await ranFrontEnd(playground)) throw new Error('running again cost a front-end pass');
        return seconds;
      });
      // Or the first edit would compile the host's code too.
      await afterEdit();
      const [edits = [], ...others] = await interleave(rounds, afterEdit, ...afterChanges);
      const speeds = others.map((samples) => median(edits) / median(samples));
      ratios.push(speeds);
      printRow(name, ...[edits, ...others].map(summary), speeds.map(times).join(' '));
    }
    printRow(`median of ${ratios.length}`, '', '', '', '', mediansOf(ratios));
  });

function mediansOf(rows: readonly (readonly number[])[]): string {
  return (rows[0] ?? []).map((_, column) => times(median(rows.map((row) => present(row[column]))))).join(' ');
}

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
    const sides = [10, 100].map(
      (kernels) => () => timeEdit(playground, edited(programOf(kernels), KERNEL_AND_HOST_EDIT)),
    );
    await present(sides[0])();
    const [small = [], large = []] = await interleave(rounds, ...sides);
    printHeading('Ten times the source: seconds', '10 kernels, 500 lines', '100 kernels, 5,000 lines', 'growth');
    printRow(summary(small), summary(large), times(median(large) / median(small)));
  });
