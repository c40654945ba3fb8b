import { describe, expect, test, vi } from 'vitest';
import { runKernel, SMALL_BANKS } from '../../../tests/support/webgpu.ts';

vi.setConfig({ testTimeout: 120_000 });

const sequence = (length, at) => Array.from({ length }, (_, index) => at(index));

describe.each([
  ['one bank', undefined],
  ['several banks', SMALL_BANKS],
])('with %s', (_, limits) => {
  const banks = limits && { ...limits, maxStorageBufferBindingSize: 8192 };

  test('bytes and halves are stored without disturbing their neighbours', async () => {
    const data = new Uint8Array(20_000).fill(0xee);
    const body = `
      %row = getelementptr inbounds [10 x i8], ptr %data, i32 %i
      %byte = trunc i32 %i to i8
      %odd = getelementptr inbounds i8, ptr %row, i32 1
      store i8 %byte, ptr %odd, align 1
      %old = load i16, ptr %row, align 2
      %half = getelementptr inbounds i8, ptr %row, i32 6
      store i16 %old, ptr %half, align 2
      ret void`;
    await runKernel(body, { global: [2000], data, limits: banks });
    expect([...data]).toEqual(sequence(20_000, (at) => ([1, 7].includes(at % 10) ? Math.floor(at / 10) % 256 : 0xee)));
  });

  test('a pointer chosen at run time reaches every memory', async () => {
    const data = Uint32Array.from(sequence(4096, (at) => at));
    const body = `
      %mine = alloca i32, align 4
      %table = alloca [4 x ptr], align 4
      %base = call ptr @__syclpad_local_memory()
      %local = getelementptr inbounds i32, ptr %base, i32 %l
      %global = getelementptr inbounds i32, ptr %data, i32 %i
      %capture = getelementptr inbounds i32, ptr %arguments, i32 1
      store i32 100000, ptr %mine, align 4
      store i32 200000, ptr %local, align 4
      ${['%mine', '%local', '%global', '%capture']
        .map(
          (pointer, at) =>
            `%t${at} = getelementptr ptr, ptr %table, i32 ${at}\nstore ptr ${pointer}, ptr %t${at}, align 4`,
        )
        .join('\n')}
      %odd = and i32 %i, 1
      %first = icmp eq i32 %odd, 0
      %written = select i1 %first, ptr %mine, ptr %local
      %old = atomicrmw add ptr %written, i32 %i monotonic, align 4
      %which = and i32 %i, 3
      %entry.at = getelementptr inbounds ptr, ptr %table, i32 %which
      %chosen = load ptr, ptr %entry.at, align 4
      %value = load i32, ptr %chosen, align 4
      store i32 %value, ptr %global, align 4
      ret void`;
    await runKernel(body, { global: [4096], local: [64], localBytes: 256, captures: [42], data, limits: banks });
    expect([...data]).toEqual(sequence(4096, (at) => [100000 + at, 200000 + at, at, 42][at % 4]));
  });
});

test('32-bit atomics, signed and float ones too', async () => {
  const data = Int32Array.of(0, 0, 0, 0, 0, 0);
  const cell = (at) => `%c${at} = getelementptr inbounds i32, ptr %data, i32 ${at}`;
  const body = `
    ${sequence(6, cell).join('\n')}
    %x = sub i32 %i, 400
    %r0 = atomicrmw add ptr %c0, i32 %i monotonic, align 4
    %r1 = atomicrmw min ptr %c1, i32 %x monotonic, align 4
    %r2 = atomicrmw max ptr %c2, i32 %x monotonic, align 4
    %r3 = atomicrmw fadd ptr %c3, float 0.5 monotonic, align 4
    %pair = cmpxchg ptr %c4, i32 0, i32 9 monotonic monotonic, align 4
    %won = extractvalue { i32, i1 } %pair, 1
    %one = zext i1 %won to i32
    %r5 = atomicrmw add ptr %c5, i32 %one monotonic, align 4
    ret void`;
  await runKernel(body, { global: [1000], data });
  expect([data[0], data[1], data[2], new Float32Array(data.buffer)[3], data[4], data[5]]).toEqual([
    499500, -400, 599, 500, 9, 1,
  ]);
});

test('64-bit atomics hand out each ticket once, in global and local memory', async () => {
  const [start, step] = [0xfffffff0n, 0x90000001n];
  for (const counter of ['getelementptr i8, ptr %data, i32 0', 'call ptr @__syclpad_local_memory()']) {
    const data = new BigUint64Array(257);
    const body = `
      %counter = ${counter}
      store i64 ${start}, ptr %counter, align 8
      call void @__syclpad_work_group_barrier()
      %ticket = atomicrmw add ptr %counter, i64 ${step} monotonic, align 8
      %at = getelementptr inbounds i64, ptr %data, i32 %i
      %out = getelementptr inbounds i64, ptr %at, i32 1
      store i64 %ticket, ptr %out, align 8
      ret void`;
    const shader = await runKernel(body, { global: [256], local: [256], localBytes: 8, data });
    // With a plain test here, NVIDIA's driver can hang.
    expect(shader).toMatch(/let (\w+) = was_open\(.*\n *if \(!?\1\)/);
    expect([...data.slice(1).sort()]).toEqual(sequence(256, (at) => start + BigInt(at) * step));
  }
});

test('a 64-bit counter that no one reads takes no lock', async () => {
  const data = BigInt64Array.of(5n);
  const body = `
    %wide = zext i32 %i to i64
    %r0 = atomicrmw add ptr %data, i64 4000000000 monotonic, align 8
    %r1 = atomicrmw sub ptr %data, i64 %wide monotonic, align 8
    ret void`;
  expect(await runKernel(body, { global: [1000], data })).not.toContain('try_lock');
  expect(data[0]).toBe(5n + 4000000000n * 1000n - 499500n);
});

test('local and private memory beyond the limits spill, over several dispatches', async () => {
  const data = new Uint32Array(32 * 6);
  const body = `
    %mine = alloca [5000 x i32], align 4
    %base = call ptr @__syclpad_local_memory()
    %far = mul i32 %l, 150
    %private = getelementptr inbounds i32, ptr %mine, i32 %far
    store volatile i32 %i, ptr %private, align 4
    %local = getelementptr inbounds [512 x i32], ptr %base, i32 %l
    store i32 %i, ptr %local, align 4
    call void @__syclpad_work_group_barrier()
    %other = sub i32 31, %l
    %theirs = getelementptr inbounds [512 x i32], ptr %base, i32 %other
    %a = load i32, ptr %theirs, align 4
    %b = load volatile i32, ptr %private, align 4
    %high = shl i32 %a, 16
    %both = or i32 %high, %b
    %out = getelementptr inbounds i32, ptr %data, i32 %i
    store i32 %both, ptr %out, align 4
    ret void`;
  const limits = { maxStorageBufferBindingSize: 3 << 20, maxComputeWorkgroupStorageSize: 16384 };
  await runKernel(body, { global: [data.length], local: [32], localBytes: 65536, data, limits });
  expect([...data]).toEqual(sequence(data.length, (at) => ((at ^ 31) << 16) | at));
});

test.each([
  ['a uniform buffer', 50],
  ['a storage buffer', 20_000],
])('captures in %s can be indexed', async (_, count) => {
  const data = new Uint32Array(50);
  const body = `
    %index = sub i32 ${count}, %i
    %capture = getelementptr inbounds i32, ptr %arguments, i32 %index
    %value = load i32, ptr %capture, align 4
    %out = getelementptr inbounds i32, ptr %data, i32 %i
    store i32 %value, ptr %out, align 4
    ret void`;
  await runKernel(body, { global: [50], data, captures: sequence(count, (at) => 3 * at) });
  expect([...data]).toEqual(sequence(50, (at) => 3 * (count - 1 - at)));
});

test('each work-item changes its own copy of a mutable capture', async () => {
  const data = new Uint32Array(8);
  const body = `
    %capture = getelementptr inbounds i32, ptr %arguments, i32 1
    %old = atomicrmw add ptr %capture, i32 %i monotonic, align 4
    %value = load volatile i32, ptr %capture, align 4
    %out = getelementptr inbounds i32, ptr %data, i32 %i
    store i32 %value, ptr %out, align 4
    ret void`;
  await runKernel(body, { global: [8], data, captures: [10] });
  expect([...data]).toEqual(sequence(8, (at) => 10 + at));
});
