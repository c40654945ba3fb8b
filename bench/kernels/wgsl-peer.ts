/** Runs kernels.wgsl on Dawn, as a program with the arguments and output of kernels.cpp. */
import { readFileSync } from 'node:fs';
import { create } from 'webgpu';
import { present } from '../../engine/expect.ts';
import { getOrAdd } from '../../engine/get-or-add.ts';
import { BufferUsage, MAP_MODE_READ } from '../../engine/webgpu/flags.ts';

const [GROUP_SIZE, ROW_GROUPS, SAMPLES, DOT_GROUPS] = [256, 32768, 4093, 1024];

type Grid = readonly [x: number, y: number];
type Step = (pass: GPUComputePassEncoder) => void;
type Element = 'f32' | 'u32';

interface Plan {
  readonly steps: readonly Step[];
  readonly result: GPUBuffer;
  readonly element: Element;
}

// Dawn shuts down when its GPU object is collected, so that is kept in a global too.
const { gpu } = Object.assign(globalThis, { gpu: create([]) });
const adapter = present((await gpu.requestAdapter({ powerPreference: 'high-performance' })) ?? undefined, 'an adapter');
const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
const device = await adapter.requestDevice({ requiredLimits: { maxBufferSize, maxStorageBufferBindingSize } });
const module = device.createShaderModule({ code: readFileSync(new URL('kernels.wgsl', import.meta.url), 'utf8') });
const pipelines = new Map<string, GPUComputePipeline>();
const allocations: GPUBuffer[] = [];

function allocate(words: number, usage = BufferUsage.storage | BufferUsage.copySource): GPUBuffer {
  const buffer = device.createBuffer({ size: 4 * words, usage });
  allocations.push(buffer);
  return buffer;
}

function step(entryPoint: string, grid: Grid, buffers: GPUBuffer[], n: number, scale = 0, seed = 0): Step {
  const describe = { layout: 'auto', compute: { module, entryPoint } } as const;
  const pipeline = getOrAdd(pipelines, entryPoint, () => device.createComputePipeline(describe));
  const parameters = allocate(4, BufferUsage.uniform | BufferUsage.copyDestination);
  device.queue.writeBuffer(parameters, 0, Uint32Array.of(n, seed));
  device.queue.writeBuffer(parameters, 8, Float32Array.of(scale));
  const entries = [parameters, ...buffers].map((buffer, binding) => ({ binding, resource: { buffer } }));
  const group = device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries });
  return (pass) => {
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, group);
    pass.dispatchWorkgroups(...grid);
  };
}

function submit(steps: readonly Step[], times = 1): void {
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  for (let time = 0; time < times; time++) for (const record of steps) record(pass);
  pass.end();
  device.queue.submit([encoder.finish()]);
}

function line(items: number): Grid {
  const groups = Math.ceil(items / GROUP_SIZE);
  return [Math.min(groups, ROW_GROUPS), Math.ceil(groups / ROW_GROUPS)];
}

const square = (n: number): Grid => [n / 32, n / 8];

function random(count: number, seed: number, range = 1, element: Element = 'f32'): GPUBuffer {
  const buffer = allocate(count);
  submit([step(`random_${element}`, line(count), [buffer], count, range, seed)]);
  return buffer;
}

function plan(words: number, element: Element, stepsInto: (result: GPUBuffer) => Step[]): Plan {
  const result = allocate(words);
  return { result, element, steps: stepsInto(result) };
}

function scanLevel(input: GPUBuffer, output: GPUBuffer, n: number): Step[] {
  const groups = Math.ceil(n / GROUP_SIZE);
  const [totals, carries] = [allocate(groups), allocate(groups)];
  const scan = step('scan', line(n), [output, input, totals], n);
  if (groups === 1) return [scan];
  return [scan, ...scanLevel(totals, carries, groups), step('carry', line(n), [output, carries], n)];
}

const product = (entryPoint: string, grid: Grid, n: number): Plan =>
  plan(n * n, 'f32', (c) => [step(entryPoint, grid, [c, random(n * n, 1), random(n * n, 2)], n)]);

const PLANS: Partial<Record<string, (n: number) => Plan>> = {
  triad: (n) => plan(n, 'f32', (a) => [step('triad', line(n), [a, random(n, 1), random(n, 2)], n)]),
  dot(n) {
    const totals = allocate(DOT_GROUPS);
    return plan(1, 'f32', (total) => [
      step('dot_product', [DOT_GROUPS, 1], [totals, random(n, 1), random(n, 2)], n),
      step('fold', [1, 1], [total, totals], DOT_GROUPS),
    ]);
  },
  'naive-product': (n) => product('naive_product', square(n), n),
  'tiled-product': (n) => product('tiled_product', [n / 16, n / 16], n),
  stencil: (n) => plan(n * n, 'f32', (out) => [step('stencil', square(n), [out, random((n + 2) ** 2, 1)], n)]),
  histogram: (n) =>
    plan(GROUP_SIZE, 'u32', (bins) => [
      step('clear', [1, 1], [bins], GROUP_SIZE),
      step('histogram', line(n / 64), [bins, random(n, 1, GROUP_SIZE, 'u32')], n),
    ]),
  scan: (n) => plan(n, 'u32', (out) => scanLevel(random(n, 1, 16, 'u32'), out, n)),
  'n-body': (n) => plan(n, 'f32', (pull) => [step('n_body', line(n), [pull, random(4 * n, 1)], n)]),
  mandelbrot: (n) => plan(n * n, 'u32', (steps) => [step('mandelbrot', square(n), [steps], n, 3 / n)]),
};

async function sumOfSamples({ result, element }: Plan): Promise<number> {
  const picked = allocate(SAMPLES);
  submit([step(`pick_${element}`, line(SAMPLES), [picked, result], result.size / 4)]);
  const readable = allocate(SAMPLES, BufferUsage.mapRead | BufferUsage.copyDestination);
  const encoder = device.createCommandEncoder();
  encoder.copyBufferToBuffer(picked, 0, readable, 0, picked.size);
  device.queue.submit([encoder.finish()]);
  await readable.mapAsync(MAP_MODE_READ);
  return new Float32Array(readable.getMappedRange()).reduce((sum, value) => sum + value, 0);
}

const [launches = '', ...rest] = process.argv.slice(2);
for (let name = rest.shift(); name !== undefined; name = rest.shift()) {
  const planned = present(PLANS[name], name)(Number(rest.shift()));
  submit(planned.steps, 3);
  await device.queue.onSubmittedWorkDone();
  const start = performance.now();
  submit(planned.steps, Number(launches));
  await device.queue.onSubmittedWorkDone();
  console.log(name, (performance.now() - start) / Number(launches), await sumOfSamples(planned));
  for (const buffer of allocations.splice(0)) buffer.destroy();
}
process.exit(0);
