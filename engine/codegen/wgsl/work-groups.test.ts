import { expect, test, vi } from 'vitest';
import { runKernel } from '../../../tests/support/webgpu.ts';

vi.setConfig({ testTimeout: 120_000 });

const sequence = (length, at) => Array.from({ length }, (_, index) => at(index));
const usesRounds = (shader) => shader.includes('workgroupUniformLoad');

/** Sums each group into its first element. `%half` is defined by `start`. */
const treeSum = (start) => `
    %base = call ptr @__syclpad_local_memory()
    %size = call i32 @__syclpad_local_size(i32 0)
    %mine = getelementptr inbounds i32, ptr %base, i32 %l
    %out = getelementptr inbounds i32, ptr %data, i32 %i
    store i32 %i, ptr %mine, align 4
    ${start}
    br label %level
  level:
    %stride = phi i32 [ %half, %entry ], [ %next, %join ]
    call void @__syclpad_work_group_barrier()
    %active = icmp ult i32 %l, %stride
    br i1 %active, label %add, label %join
  add:
    %theirs = getelementptr inbounds i32, ptr %mine, i32 %stride
    %a = load i32, ptr %mine, align 4
    %b = load i32, ptr %theirs, align 4
    %sum = add i32 %a, %b
    store i32 %sum, ptr %mine, align 4
    br label %join
  join:
    %next = lshr i32 %stride, 1
    %more = icmp ne i32 %next, 0
    br i1 %more, label %level, label %done
  done:
    %total = load i32, ptr %mine, align 4
    store i32 %total, ptr %out, align 4
    ret void`;

test.each([
  ['native barriers', 64, '%half = lshr i32 %size, 1', false],
  ['rounds when the bound comes from memory', 64, '%half = load i32, ptr %out, align 4', true],
  ['rounds when the group is folded', 1024, '%half = lshr i32 %size, 1', true],
])('a tree sum uses %s', async (_, size, start, rounds) => {
  const data = new Uint32Array(3 * size).fill(size / 2);
  const limits = { maxComputeInvocationsPerWorkgroup: 256 };
  const shader = await runKernel(treeSum(start), {
    global: [3 * size],
    local: [size],
    localBytes: 4 * size,
    data,
    limits,
  });
  expect(sequence(3, (group) => data[group * size])).toEqual(
    sequence(3, (group) => group * size * size + (size * (size - 1)) / 2),
  );
  expect(usesRounds(shader)).toBe(rounds);
});

test.each([
  [4, 24],
  [32, 96],
  [64, 1000],
])('sub-groups of %i in a group of %i shuffle apart from one another', async (subGroupSize, size) => {
  const data = new Uint32Array(2 * size);
  // Sub-group n swaps neighbours n % 3 + 1 times, and then all meet. The last work-items leave early.
  const body = `
    %out = getelementptr inbounds i32, ptr %data, i32 %i
    %leaves = icmp uge i32 %l, ${size - (size % subGroupSize || subGroupSize)}
    br i1 %leaves, label %exit, label %start
  start:
    %sub = udiv i32 %l, ${subGroupSize}
    %rounds = urem i32 %sub, 3
    %lane = urem i32 %l, ${subGroupSize}
    %partner = xor i32 %lane, 1
    br label %swap
  swap:
    %round = phi i32 [ 0, %start ], [ %next, %swap ]
    %value = phi i32 [ %i, %start ], [ %swapped, %swap ]
    %swapped = call i32 @__syclpad_sub_group_shuffle(i32 %value, i32 %partner)
    %next = add i32 %round, 1
    %more = icmp ult i32 %round, %rounds
    br i1 %more, label %swap, label %meet
  meet:
    store i32 %swapped, ptr %out, align 4
    call void @__syclpad_work_group_barrier()
    %back = sub i32 ${2 * subGroupSize}, %l
    %third = getelementptr i32, ptr %out, i32 %back
    %seen = load i32, ptr %third, align 4
    call void @__syclpad_work_group_barrier()
    %high = shl i32 %seen, 16
    %both = or i32 %high, %swapped
    store i32 %both, ptr %out, align 4
    br label %exit
  exit:
    ret void`;
  await runKernel(body, { global: [2 * size], local: [size], subGroupSize, data });
  const staying = size - (size % subGroupSize || subGroupSize);
  const swapped = (at) => (at % size >= staying ? 0 : Math.floor((at % size) / subGroupSize) % 3 === 1 ? at : at ^ 1);
  const third = (at) => swapped(at - (at % size) + 2 * subGroupSize);
  expect([...data]).toEqual(sequence(2 * size, (at) => (at % size >= staying ? 0 : (third(at) << 16) | swapped(at))));
});

const COUNT_VISITS = `
  %y = call i32 @__syclpad_global_id(i32 1)
  %z = call i32 @__syclpad_global_id(i32 2)
  %width = call i32 @__syclpad_global_size(i32 0)
  %height = call i32 @__syclpad_global_size(i32 1)
  %plane = mul i32 %z, %height
  %row = add i32 %plane, %y
  %start = mul i32 %row, %width
  %index = add i32 %start, %i
  %out = getelementptr inbounds i32, ptr %data, i32 %index
  %old = atomicrmw add ptr %out, i32 1 monotonic, align 4
  ret void`;

test.each([
  [[1001], undefined, undefined],
  [[3, 700], undefined, undefined],
  [[1, 2, 300], undefined, undefined],
  [[70_000], [1], undefined],
  [[2, 3, 200], [1, 3, 100], undefined],
  [[35, 22, 14], [7, 11, 7], undefined],
  [[40, 40, 40], [2, 2, 2], { maxComputeWorkgroupsPerDimension: 1 }],
  [[300, 70, 9], undefined, { maxComputeWorkgroupsPerDimension: 4 }],
])('range %j in groups of %j runs each work-item once', async (global, local, limits) => {
  const count = global.reduce((a, b) => a * b);
  const data = new Uint32Array(count + 300);
  await runKernel(COUNT_VISITS, { global, local, limits, data });
  expect(data.findIndex((visits, at) => visits !== Number(at < count))).toBe(-1);
});

test('global memory is ordered by the first barrier after its use, and by no other', async () => {
  const barrier = 'call void @__syclpad_work_group_barrier()';
  const data = new Uint32Array(64);
  const shader = await runKernel(
    `%other = xor i32 %l, 63
    %mine = getelementptr inbounds i32, ptr %data, i32 %l
    %theirs = getelementptr inbounds i32, ptr %data, i32 %other
    ${barrier}
    store i32 %l, ptr %mine, align 4
    br label %again
  again:
    %round = phi i32 [ 0, %entry ], [ %next, %again ]
    ${barrier}
    ${barrier}
    %seen = load i32, ptr %theirs, align 4
    ${barrier}
    %more = add i32 %seen, 100
    store i32 %more, ptr %mine, align 4
    %next = add i32 %round, 1
    %done = icmp eq i32 %next, 3
    br i1 %done, label %end, label %again
  end:
    ${barrier}
    ret void`,
    { global: [64], local: [64], data },
  );
  expect([...data]).toEqual(sequence(64, (index) => 363 - index));
  expect(shader.match(/\w+(?=Barrier\(\))/g).join(' ')).toBe(
    'workgroup storage workgroup workgroup storage workgroup workgroup',
  );
});
