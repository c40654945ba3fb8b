import { expect, test, vi } from 'vitest';
import {
  KERNEL_LOCATION,
  kernelOperations,
  limitBuffers,
  NO_MEMORY,
  openTestDevice,
} from '../../tests/support/webgpu.ts';
import { openWebGpuDevice } from './device.ts';
import { GPU_SECONDS_A_LAUNCH } from './watchdog.ts';

vi.setConfig({ testTimeout: 120_000 });

const INCREMENT = '%old = atomicrmw add ptr %data, i32 1 monotonic, align 4\nret void';

test('without an adapter it says why', async () => {
  const device = await openWebGpuDevice({ requestAdapter: async () => null });
  expect(device).toEqual({ unavailable: expect.stringContaining('no adapter') });
});

test.each([true, false])('many launches run in order and are each timed (timestamps: %s)', async (features) => {
  const device = await openTestDevice({ features });
  const data = Uint32Array.of(0);
  const [load, reserve, write, launch, read] = kernelOperations(INCREMENT, { global: [1], data });
  const outcome = await device.execute([load, reserve, write, ...Array(5000).fill(launch), read], NO_MEMORY);
  expect(outcome.failure).toBeUndefined();
  expect(data[0]).toBe(5000);
  expect(outcome.launchMs.filter((ms) => ms >= 0)).toHaveLength(5000);
  expect(outcome.generated).toEqual([
    { kernel: '_ZTS4Test', language: 'wgsl', text: expect.stringContaining('@compute') },
  ]);
});

test('the next run starts with fresh memory and compiles nothing again', async () => {
  let compile;
  const device = await openTestDevice({ onDevice: (gpu) => (compile = vi.spyOn(gpu, 'createComputePipelineAsync')) });
  const data = Uint32Array.of(40);
  const [load, reserve, write, launch, read] = kernelOperations(INCREMENT, { global: [2], data });
  await device.execute([load, reserve, write, launch], NO_MEMORY);
  device.reset();
  const { generated } = await device.execute([load, reserve, launch, read], NO_MEMORY);
  expect(data[0]).toBe(2);
  expect(generated).toHaveLength(1);
  expect(compile).toHaveBeenCalledOnce();
});

test('an argument that lays out local memory is a constant until it changes', async () => {
  const device = await openTestDevice();
  const body = `
    %at = getelementptr inbounds i32, ptr %arguments, i32 1
    %stride = load i32, ptr %at, align 4
    %base = call ptr @__syclpad_local_memory()
    %row = mul i32 %l, %stride
    %mine = getelementptr i32, ptr %base, i32 %row
    store i32 %l, ptr %mine, align 4
    call void @__syclpad_work_group_barrier()
    %sixth = getelementptr i32, ptr %base, i32 6
    %value = load i32, ptr %sixth, align 4
    store i32 %value, ptr %data, align 4
    ret void`;
  const seen = [];
  for (const stride of [2, 2, 3, 1, 6]) {
    const data = Uint32Array.of(0);
    const operations = kernelOperations(body, { global: [8], local: [8], localBytes: 256, captures: [stride], data });
    const { generated } = await device.execute(operations, NO_MEMORY);
    seen.push([data[0], ...generated.map(({ text }) => text.includes('arguments[0].y'))]);
  }
  expect(seen).toEqual([[3, false], [3], [2, true], [6], [1]]);
});

test('a kernel that cannot run fails at its line, after what came before it', async () => {
  const device = await openTestDevice();
  const data = Uint32Array.of(5);
  const body = '%huge = alloca [7000000 x i8], align 4\nstore volatile i32 1, ptr %huge, align 4\nret void';
  const [load, reserve, write, launch, read] = kernelOperations(body, { global: [1], data });
  const before = new Uint8Array(4);
  const { failure, launchMs } = await device.execute(
    [load, reserve, write, { ...read, host: before }, launch],
    NO_MEMORY,
  );
  expect(failure.error).toBe('kernel_not_supported');
  expect(failure.diagnostic).toMatchObject({
    locations: [KERNEL_LOCATION],
    message: expect.stringMatching(/private memory.*native_cpu/),
  });
  expect([before[0], launchMs.length]).toEqual([5, 0]);
});

test('a lost device ends the run, and the next run gets a new one', async () => {
  let gpuDevice;
  const device = await openTestDevice({ onDevice: (gpu) => (gpuDevice = gpu) });
  const data = Uint32Array.of(0);
  const operations = kernelOperations(INCREMENT, { global: [3], data });
  await device.execute(operations, NO_MEMORY);
  gpuDevice.destroy();
  const { failure } = await device.execute(operations.slice(3), NO_MEMORY);
  expect(failure).toMatchObject({ error: 'fatal', diagnostic: { kind: 'device-lost', locations: [KERNEL_LOCATION] } });
  device.reset();
  expect((await device.execute(operations, NO_MEMORY)).failure).toBeUndefined();
  expect(data[0]).toBe(6);
});

test.each([
  ['never answers', GPU_SECONDS_A_LAUNCH, /a kernel has run for more than/],
  ['is reset after some seconds', 3, /device was lost.*after 3 s of work/],
])('a GPU that %s gives a time-out at the kernel', async (_, seconds, message) => {
  let gpuDevice;
  const device = await openTestDevice({ onDevice: (gpu) => (gpuDevice = gpu) });
  const operations = kernelOperations(INCREMENT, { global: [3], data: Uint32Array.of(0) });
  await device.execute(operations, NO_MEMORY);
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
  const stall = async () => {
    await vi.advanceTimersByTimeAsync(1000 * seconds);
    if (seconds < GPU_SECONDS_A_LAUNCH) gpuDevice.destroy();
    await gpuDevice.lost;
  };
  Object.defineProperty(gpuDevice, 'queue', { value: Object.assign(gpuDevice.queue, { onSubmittedWorkDone: stall }) });
  const { failure } = await device.execute([operations[3]], NO_MEMORY).finally(() => vi.useRealTimers());
  expect(failure).toMatchObject({ error: 'fatal', diagnostic: { kind: 'gpu-timeout', locations: [KERNEL_LOCATION] } });
  expect(failure.diagnostic.message).toMatch(message);
});

test('a launch whose scratch buffer finds no memory fails alone', async () => {
  let mostBytes = Infinity;
  const device = await openTestDevice({ onDevice: (gpu) => limitBuffers(gpu, () => mostBytes) });
  const data = Uint32Array.of(0);
  const spilling = `%large = alloca [100000 x i32], align 4
    %mine = getelementptr i32, ptr %large, i32 %i
    store volatile i32 1, ptr %mine, align 4\n${INCREMENT}`;
  const [load, reserve, write, launch, read] = kernelOperations(spilling, { global: [1], data });
  await device.execute([load, reserve, write], NO_MEMORY);
  mostBytes = 100_000;
  expect((await device.execute([launch], NO_MEMORY)).failure).toMatchObject({
    error: 'memory_allocation',
    diagnostic: { locations: [KERNEL_LOCATION] },
  });
  mostBytes = Infinity;
  expect((await device.execute([launch, read], NO_MEMORY)).failure).toBeUndefined();
  expect(data[0]).toBe(1);
});
