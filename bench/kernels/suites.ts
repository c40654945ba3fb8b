/** The speed of kernels, beside the same algorithms under other toolchains. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join, resolve } from 'node:path';
import { present } from '../../engine/expect.ts';
import { DPCPP_BUILD, execute, SCRATCH, SYCLPAD, withDpcpp } from '../commands.ts';
import { geometricMean, interleave, median, printHeading, printRow, summary, times } from '../figures.ts';
import type { Suite, SuiteOptions } from '../suite.ts';

interface Workload {
  /** How many launches are timed together. */
  readonly launches: number;
  /** Elements, or for two dimensions the side, by kernel. */
  readonly sizes: Readonly<Record<string, number>>;
}

interface Side {
  readonly name: string;
  /** Up to the program's own arguments. */
  readonly command: readonly string[];
  readonly selector?: string;
}

type Results = Map<string, { readonly ms: number; readonly sum: number }>;

const M = 1 << 20;
const CPU: Workload = {
  launches: 5,
  sizes: {
    ...{ triad: 8 * M, dot: 8 * M, 'naive-product': 384, 'tiled-product': 384, stencil: 2560 },
    ...{ histogram: 4 * M, scan: 2 * M, 'n-body': 4096, mandelbrot: 768 },
  },
};
const GPU: Workload = {
  launches: 100,
  sizes: {
    ...{ triad: 128 * M, dot: 192 * M, 'naive-product': 2048, 'tiled-product': 2048, stencil: 12288 },
    ...{ histogram: 256 * M, scan: 128 * M, 'n-body': 65536, mandelbrot: 8192 },
  },
};
const CHECKED: Workload = {
  launches: 2,
  sizes: {
    ...{ triad: 4 * M, dot: 4 * M, 'naive-product': 256, 'tiled-product': 256, stencil: 2048 },
    ...{ histogram: 4 * M, scan: M / 2, 'n-body': 2048, mandelbrot: 512 },
  },
};
/** Arrays of 1 GiB, so that those that only stream through memory last about a millisecond. On WebGPU they would need banks. */
const CUDA: Workload = { ...GPU, sizes: { ...GPU.sizes, triad: 256 * M, dot: 256 * M, stencil: 16352, scan: 256 * M } };
const COMPUTE_BOUND = ['naive-product', 'n-body', 'mandelbrot'];
/** Sums of floats differ with their order, and points on the edge of the Mandelbrot set with fused multiplication. */
const TOLERANCE = 0.005;

const source = (name: string): string => join(import.meta.dirname, name);
let built: Promise<unknown> | undefined;

async function syclpad({ program }: SuiteOptions, backend: string, ...options: string[]): Promise<Side> {
  const flags = ['-fsycl', '-O2', '-fsycl-targets=spir64,nvidia_gpu_sm_50,nvidia_gpu_sm_80'];
  if (program === undefined)
    await (built ??= execute([...SYCLPAD, 'cc', ...flags, source('kernels.cpp'), '-o', 'ours']));
  const command = [...SYCLPAD, 'run', ...options, resolve(program ?? join(SCRATCH, 'ours')), '--'];
  return { name: 'syclpad', command, selector: `${backend}:*` };
}

async function dpcpp(): Promise<Side> {
  await execute(withDpcpp(...DPCPP_BUILD, source('kernels.cpp'), '-o', 'peer'));
  return { name: 'DPC++', command: withDpcpp(join(SCRATCH, 'peer')), selector: 'opencl:cpu' };
}

async function run({ command, selector }: Side, { launches, sizes }: Workload): Promise<Results> {
  const output = await execute([...command, ...[launches, ...Object.entries(sizes).flat()].map(String)], selector);
  const rows = output.split('\n').map((line) => line.split(' '));
  return new Map(rows.map(([name = '', ms, sum]) => [name, { ms: Number(ms), sum: Number(sum) }]));
}

function keeping(names: readonly string[], workload: Workload): Workload {
  if (names.length === 0) return workload;
  return { ...workload, sizes: Object.fromEntries(names.map((name) => [name, present(workload.sizes[name], name)])) };
}

async function compare(title: string, sides: readonly [Side, Side], workload: Workload, rounds: number): Promise<void> {
  printHeading(`${title}: milliseconds`, 'kernel', ...sides.map(({ name }) => name), 'speed');
  const [ours = [], peers = []] = await interleave(rounds, ...sides.map((side) => () => run(side, workload)));
  const ratios = Object.keys(workload.sizes).map((name) => {
    const expected = present(peers[0]?.get(name), name).sum;
    const timesOf = (results: Results[]): number[] =>
      results.map((result) => {
        const { ms, sum } = present(result.get(name), name);
        if (!(Math.abs(sum / expected - 1) <= TOLERANCE)) throw new Error(`${name} gave ${sum}, and not ${expected}`);
        return ms;
      });
    const [our, peer] = [timesOf(ours), timesOf(peers)];
    printRow(name, summary(our), summary(peer), times(median(peer) / median(our)));
    return median(peer) / median(our);
  });
  if (ratios.length > 1) printRow('geometric mean', '', '', times(geometricMean(ratios)));
}

export const host: Suite = async (options) => {
  const sides = [await syclpad(options, 'native_cpu'), await dpcpp()] as const;
  await compare('Kernels on the CPU', sides, keeping(options.only, CPU), options.rounds);
};

export const launches: Suite = async (options) => {
  const sides = [await syclpad(options, 'native_cpu'), await dpcpp()] as const;
  await compare('10,000 tiny kernels in order', sides, { launches: 1, sizes: { tiny: 10_000 } }, options.rounds);
};

export const threads: Suite = async (options) => {
  const side = await syclpad(options, 'native_cpu');
  const on = (name: string, cores: string): Side => ({
    ...side,
    name,
    command: ['taskset', '-c', cores, ...side.command],
  });
  const sides = [on('2 threads', '0,1'), on('1 thread', '0')] as const;
  await compare('Compute-bound kernels on the CPU', sides, keeping(COMPUTE_BOUND, CPU), options.rounds);
};

/** A finding would fail the command. */
export const checker: Suite = async ({ only, rounds }) => {
  const side = async (name: string, ...options: string[]): Promise<Side> => {
    await execute([
      ...SYCLPAD,
      'cc',
      ...options,
      '-fsycl',
      source('kernels.cpp'),
      source('memory-size.cpp'),
      '-o',
      name,
    ]);
    return { name, command: ['taskset', '-c', '0', ...SYCLPAD, 'run', name, '--'], selector: 'native_cpu:*' };
  };
  const sides = [await side('unchecked'), await side('checked', '--check')] as const;
  await compare('The checker, on one thread', sides, keeping(only, CHECKED), rounds);
  const growthOf = async ({ command, selector }: Side): Promise<number> =>
    Number((await execute([...command, '1', 'triad', String(8 * M)], selector)).trim().split('\n').at(-1));
  const [unchecked, checked] = [await growthOf(sides[0]), await growthOf(sides[1])];
  printRow("triad's memory, in MiB", String(unchecked), String(checked), times(checked / unchecked));
};

export const data: Suite = async (options) => {
  const side = await syclpad(options, 'native_cpu');
  const names = ['triad', 'dot', 'histogram', 'scan'];
  const at = (size: number) => () =>
    run(side, { ...CPU, sizes: Object.fromEntries(names.map((name) => [name, size])) });
  printHeading('Ten times the data on the CPU: milliseconds', 'kernel', '4 Mi elements', '40 Mi elements', 'growth');
  const samples = await interleave(options.rounds, at(4 * M), at(40 * M));
  for (const name of names) {
    const [small = [], large = []] = samples.map((results) => results.map((result) => present(result.get(name)).ms));
    printRow(name, summary(small), summary(large), times(median(large) / median(small)));
  }
};

export const webgpu: Suite = async (options) => {
  const command = [process.execPath, ...process.execArgv, source('wgsl-peer.ts')];
  const sides = [await syclpad(options, 'webgpu'), { name: 'hand-written WGSL', command }] as const;
  await compare('Kernels on WebGPU', sides, keeping(options.only, GPU), options.rounds);
};

export const cuda: Suite = async (options) => {
  await execute(['nvcc', '-O3', '-std=c++17', '-arch=native', source('kernels.cu'), '-o', 'cuda-peer']);
  const [node, ...args] = [...SYCLPAD, 'agent', '--port', '0'];
  const agent = spawn(present(node), args, { stdio: ['ignore', 'pipe', 'ignore'] });
  try {
    const url = String(await once(agent.stdout, 'data')).trim();
    const peer = { name: 'nvcc', command: [join(SCRATCH, 'cuda-peer')] };
    const sides = [await syclpad(options, 'cuda', '--agent', url), peer] as const;
    await compare('Kernels on CUDA', sides, keeping(options.only, CUDA), options.rounds);
  } finally {
    agent.kill();
  }
};
