import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Interpreter } from '../../../tests/support/interpret-ir.ts';
import { parseModule } from '../parse.ts';
import { instructionsOf } from '../rewrite.ts';
import { verifyModule } from '../verify.ts';
import { unrollLoops } from './unroll-loops.ts';

/** Its phis swap, its rounds read what earlier ones wrote, and its result depends on the counter's every value. */
const loop = (stride, ending, extra = '') => `define i32 @f(i32 %start, i32 %stride, i32 %bound) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %start, %entry ], [ %next, %loop ]
  %x = phi i32 [ 1, %entry ], [ %y, %loop ]
  %y = phi i32 [ 2, %entry ], [ %mixed, %loop ]
  %slot = and i32 %i, 12
  %at = inttoptr i32 %slot to ptr
  %seen = load i32, ptr %at, align 4
  %scaled = mul i32 %x, 31
  %sum = add i32 %scaled, %seen
  %mixed = xor i32 %sum, %i
  store i32 %mixed, ptr %at, align 4
  ${extra}
  %next = add i32 %i, ${stride}
  ${ending}
done:
  ret i32 %mixed
}
`;
const repeatWhile = (predicate) =>
  `%more = icmp ${predicate} i32 %next, %bound\n  br i1 %more, label %loop, label %done`;
const UNTIL_EQUAL = '%end = icmp eq i32 %next, %bound\n  br i1 %end, label %done, label %loop';

function unrolled(text) {
  const module = parseModule(text);
  unrollLoops(module.functions[0]);
  verifyModule(module);
  return module;
}

const loadsIn = (module) => instructionsOf(module.functions[0]).filter(({ op }) => op === 'load').length;

test.each([
  ['eq', 1, UNTIL_EQUAL],
  ['ne', 1, repeatWhile('ne')],
  ['ult', '%stride', repeatWhile('ult')],
  ['slt', '%stride', repeatWhile('slt')],
])('a loop that ends by %s does the same rounds, at the ends of the range too', (name, stride, ending) => {
  const [before, after] = [parseModule(loop(stride, ending)), unrolled(loop(stride, ending))];
  expect(loadsIn(after)).toBe(5);
  const outcome = (module, operands) => {
    const memory = new Uint8Array(64);
    return [
      new Interpreter(module, memory).call(
        'f',
        operands.map((each) => BigInt(each >>> 0)),
      ),
      memory,
    ];
  };
  const last = name === 'slt' ? 2 ** 31 - 7 : 2 ** 32 - 7;
  const first = last + 7 - 2 ** 32;
  const bound = fc.constantFrom(first + 60, 77, last);
  const distance = fc.integer({ min: stride === 1 ? 1 : -1, max: 60 });
  const property = fc.property(bound, distance, fc.integer({ min: 1, max: 5 }), (end, length, step) => {
    const operands = [end - length, step, end];
    expect(outcome(after, operands)).toEqual(outcome(before, operands));
  });
  fc.assert(property, { numRuns: 150 });
});

test('other loops are left alone', () => {
  const others = [
    loop('%stride', UNTIL_EQUAL),
    loop('%x', repeatWhile('ult')),
    loop(1, repeatWhile('ult').replace('%bound', '%x')),
    loop(1, repeatWhile('ult'), 'call void @__syclpad_work_group_barrier()'),
  ];
  expect(others.map((text) => loadsIn(unrolled(text)))).toEqual([1, 1, 1, 1]);
});
