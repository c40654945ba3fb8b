import { expect, test } from 'vitest';
import { KERNEL_LOCATION, kernelOperations, NO_MEMORY, openTestDevice } from '../../../tests/support/webgpu.ts';

const BARRIER = 'call void @__syclpad_work_group_barrier()';
const LIBRARY = `define i32 @count(i32 %end) {
entry:
  br label %again
again:
  %n = phi i32 [ 0, %entry ], [ %next, %again ]
  %next = add i32 %n, 2
  %done = icmp eq i32 %next, %end
  br i1 %done, label %out, label %again
out:
  ret i32 %next
}`;

/** Counts in twos up to the kernel's capture, and so for ever if that is odd. */
const loop = (inside: string, end = '%capture') => `
  %at = getelementptr inbounds i32, ptr %arguments, i32 1
  %capture = load i32, ptr %at, align 4
  %zero = lshr i32 %i, 31
  %varying = add i32 %capture, %zero
  br label %again
again:
  %n = phi i32 [ 0, %entry ], [ %next, %again ]
  ${inside}
  %next = add i32 %n, 2
  %done = icmp eq i32 %next, ${end}
  br i1 %done, label %out, label %again
out:
  %old = atomicrmw add ptr %data, i32 %next monotonic, align 4
  ret void`;

const device = await openTestDevice({ steps: 200_000 });

test.each([
  ['alone', loop(''), [1], undefined, false],
  ['in many work-items', loop(''), [10_000], undefined, false],
  ['around a barrier', loop(BARRIER), [1024], [16], false],
  ['around a barrier, in rounds', loop(BARRIER, '%varying'), [1024], [16], true],
  [
    'in a library function between barriers',
    loop(
      `${BARRIER}\n%x = call i32 @count(i32 %varying)\nstore volatile i32 %x, ptr %spare, align 4\n%spare = alloca i32, align 4`,
    ),
    [64],
    [16],
    false,
  ],
])(
  'a loop %s gives its result, or a time-out at its own kernel if it has no end',
  async (_, body, global, local, isInRounds) => {
    const run = async (end: number) => {
      const data = Uint32Array.of(0);
      const operations = kernelOperations(body, { global, local, data, captures: [end], library: LIBRARY });
      const [load, , , launch] = kernelOperations('ret void', { global: [1], data });
      const kernel = { ...launch.launch.kernel, location: undefined };
      const later = [
        { ...load, index: 1 },
        { kind: 'launch', launch: { ...launch.launch, image: 1, kernel } },
      ];
      const outcome = await device.execute([...operations, ...later], NO_MEMORY);
      device.reset();
      return { ...outcome, sum: data[0] };
    };
    expect(await run(7)).toMatchObject({
      failure: { error: 'fatal', diagnostic: { kind: 'gpu-timeout', locations: [KERNEL_LOCATION] } },
      warnings: [],
    });
    const { failure, sum, generated } = await run(140);
    expect([failure, sum, generated[0].text.includes('fn resume')]).toEqual([undefined, 140 * global[0], isInRounds]);
  },
);
