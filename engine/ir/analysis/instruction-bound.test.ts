import { expect, it } from 'vitest';
import { parseModule } from '../parse.ts';
import { instructionBound } from './instruction-bound.ts';

const LIBRARY = `
define void @brief() {
  ret void
}
define void @endless() {
  br label %again
again:
  br label %again
}
declare void @llvm.memset.p0.i32(ptr, i8, i32, i1)
declare void @__syclpad_work_group_barrier()`;

it.each([
  ['branches', 'br i1 %c, label %a, label %b\na:\n  br label %b\nb:', 3],
  ['each call', 'call void @brief()\n  call void @brief()', 3],
  ['the bytes of a fill', 'call void @llvm.memset.p0.i32(ptr %p, i8 0, i32 900, i1 false)', 901],
  ['a fill of any length', 'call void @llvm.memset.p0.i32(ptr %p, i8 0, i32 %n, i1 false)', Infinity],
  ['a loop in a callee', 'call void @endless()', Infinity],
  ['a barrier', 'call void @__syclpad_work_group_barrier()', Infinity],
  [
    'a loop with two entries',
    'br i1 %c, label %a, label %b\na:\n  br label %b\nb:\n  br i1 %c, label %a, label %end\nend:',
    Infinity,
  ],
])('counts %s', (_, body, bound) => {
  const module = parseModule(`define void @f(ptr %p, i32 %n, i1 %c) {\n  ${body}\n  ret void\n}${LIBRARY}`);
  expect(instructionBound(module, module.functions[0])).toBe(bound);
});
