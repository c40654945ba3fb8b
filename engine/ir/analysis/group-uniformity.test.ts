import { expect, test } from 'vitest';
import { parseModule } from '../parse.ts';
import { mayDivergeAtBarrier, shufflesInRaggedLoop } from './group-uniformity.ts';

const BARRIER = 'call void @__syclpad_work_group_barrier()';
const SHUFFLE = '%got = call i32 @__syclpad_sub_group_shuffle(i32 %id, i32 0)';

/** `%own` differs between work-items, and `%common` does not. */
const kernel = (body) =>
  parseModule(`define void @k(ptr %arguments) {
entry:
  %id = call i32 @__syclpad_local_id(i32 0)
  %group = call i32 @__syclpad_group_id(i32 0)
  %own = icmp eq i32 %id, 0
  %common = icmp eq i32 %group, 0
  ${body}
done:
  ret void
}
`).functions[0];

const under = (condition, call) => `br i1 ${condition}, label %inside, label %done\ninside:\n${call}\nbr label %done`;
const looping = (call, target) => `br label %top
top:
  br i1 %own, label %start, label %meet
start:
  br label %meet
meet:
  ${call}
  br i1 %common, label %done, label %tail
tail:
  br i1 %own, label %finish, label %${target}
finish:
  br label %join
join:
  br label %top`;

test('a barrier may diverge under a condition that differs, and not under a common one', () => {
  expect(mayDivergeAtBarrier(kernel(under('%own', BARRIER)))).toBe(true);
  expect(mayDivergeAtBarrier(kernel(under('%common', BARRIER)))).toBe(false);
  expect(mayDivergeAtBarrier(kernel(under('%own', SHUFFLE)))).toBe(false);
});

test('a loop is ragged once some work-items go straight back to where they meet', () => {
  expect(mayDivergeAtBarrier(kernel(looping(BARRIER, 'join')))).toBe(false);
  expect(mayDivergeAtBarrier(kernel(looping(BARRIER, 'meet')))).toBe(true);
  expect(shufflesInRaggedLoop(kernel(looping(SHUFFLE, 'join')))).toBe(false);
  expect(shufflesInRaggedLoop(kernel(looping(SHUFFLE, 'meet')))).toBe(true);
  expect(shufflesInRaggedLoop(kernel(under('%own', SHUFFLE)))).toBe(false);
});
