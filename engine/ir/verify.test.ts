import { expect, it } from 'vitest';
import { parseModule } from './parse.ts';
import { I64 } from './types.ts';
import { constant } from './values.ts';
import { verifyModule } from './verify.ts';

const DIAMOND = `define i32 @f(i32 %x, i1 %c) {
entry:
  %slot = alloca i32, align 4
  br i1 %c, label %left, label %join
left:
  %y = add i32 %x, 1
  %z = call i32 @__syclpad_global_id(i32 0)
  br label %join
join:
  %p = phi i32 [ %x, %entry ], [ %y, %left ]
  %q = mul i32 %p, %p
  ret i32 %q
}
`;

it.each([
  ['one terminator', ({ left }) => left.pop()],
  ['a phi is not first', ({ join }) => join.splice(1, 0, join.shift())],
  ['an alloca is outside the entry', ({ entry, left }) => left.unshift(entry.shift())],
  ['one operand for each predecessor', ({ join }) => join[0].incoming.pop()],
  ['add has the wrong types', ({ left }) => (left[0].operands[1] = constant(I64, 1))],
  ['does not dominate', ({ left, join }) => (join[1].operands[0] = left[0].result)],
  ['does not dominate', ({ join }) => join[0].operands.reverse()],
  ['does not dominate', ({ left }) => (left[0].operands[0] = left[1].result)],
  ['defined twice', ({ left }) => left.unshift({ ...left[0] })],
  ['missing is not defined', ({ left }) => (left[1].callee = 'missing')],
  ['it is recursive', ({ left }, fn) => Object.assign(left[1], { callee: 'f', operands: fn.parameters })],
])('finds that "%s"', (message, damage) => {
  const module = parseModule(DIAMOND);
  const [fn] = module.functions;
  verifyModule(module);
  damage(Object.fromEntries(fn.blocks.map(({ name, instructions }) => [name, instructions])), fn);
  expect(() => verifyModule(module)).toThrow(message);
});
