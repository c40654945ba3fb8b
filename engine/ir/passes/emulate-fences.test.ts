import { expect, test } from 'vitest';
import { parseModule } from '../parse.ts';
import { instructionsOf } from '../rewrite.ts';
import { i32 } from '../values.ts';
import { verifyModule } from '../verify.ts';
import { emulateFences } from './emulate-fences.ts';

const STORE = 'store i32 1, ptr %data, align 4';
const LOAD = 'load i32, ptr %data, align 4';
const flag = (ordering, pointer = '%data') => `%old = atomicrmw add ptr ${pointer}, i32 1 ${ordering}`;
/** A wait touches the word, and again in the branch that is never taken. */
const WAIT = ['or', 'br', 'or', 'br'];

function stepsOf(...lines) {
  const module = parseModule(`define void @k(ptr %arguments) {
entry:
  %data = load ptr, ptr %arguments, align 4
  %local = call ptr @__syclpad_local_memory()
  ${lines.join('\n')}
  ret void
}
`);
  emulateFences(module.functions[0], () => i32(0));
  verifyModule(module);
  return instructionsOf(module.functions[0])
    .slice(1)
    .filter(({ op }) => ['load', 'store', 'atomicrmw', 'fence', 'br'].includes(op))
    .map(({ op, operation, volatile }) => operation ?? (volatile ? `volatile ${op}` : op));
}

test('a write is waited for before a release, and not after it', () => {
  expect(stepsOf(STORE, flag('release'), STORE)).toEqual(['store', ...WAIT, 'add', 'store']);
  expect(stepsOf('store i8 1, ptr %data, align 1', 'fence seq_cst')).toEqual(['store', ...WAIT, 'fence']);
});

test("an atomic's own result is waited for", () => {
  expect(stepsOf(flag('monotonic'), 'fence release')).toEqual(['add', ...WAIT.slice(1), 'fence']);
});

test('a load passes the cache after an acquire, and not before it', () => {
  expect(stepsOf(`%a = ${LOAD}`, flag('acquire'), `%b = ${LOAD}`)).toEqual(['load', 'add', 'volatile load']);
});

test('in a loop, each lies on both sides', () => {
  const again = ['%more = icmp ne i32 %a, 0', 'br i1 %more, label %loop, label %done', 'done:'];
  const steps = stepsOf('br label %loop', 'loop:', `%a = ${LOAD}`, 'fence acq_rel', STORE, ...again);
  expect(steps).toEqual(['br', 'volatile load', 'fence', 'store', ...WAIT, 'br']);
});

test('relaxed atomics and local memory cost nothing', () => {
  expect(stepsOf(STORE, flag('monotonic'), `%a = ${LOAD}`)).toEqual(['store', 'add', 'load']);
  expect(stepsOf(STORE, flag('seq_cst', '%local'), `%a = ${LOAD}`)).toEqual(['store', 'add', 'load']);
  expect(stepsOf('store i32 1, ptr %local, align 4', flag('release'))).toEqual(['store', 'add']);
});
