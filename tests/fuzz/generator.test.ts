/** The generator and the reducer themselves. Nothing is compiled here. */
import { expect, test } from 'vitest';
import { textOf } from './generator/code.ts';
import { printProgram } from './generator/print.ts';
import { reduce } from './reduce.ts';
import { kernelsFrom } from './trial.ts';

test('a seed decides its kernel, whatever else is in the program', () => {
  expect(printProgram(kernelsFrom(5, 3).slice(2))).toBe(printProgram(kernelsFrom(7, 1)));
  expect(new Set(kernelsFrom(1, 50).map(({ kernel }) => textOf(kernel.body))).size).toBe(50);
});

test('two hundred kernels use every part of the language that is meant to be covered', () => {
  const source = printProgram(kernelsFrom(1, 200));
  const expected = [
    ...['i8', 'u8', 'i16', 'u16', 'i32', 'u32', 'i64', 'u64', 'float', 'double', 'sycl::half'].map(
      (type) => `${type}(`,
    ),
    ...['gnu::packed', 'constexpr Record', 'std::array<', 'captured', 'helper', '&tile', '&out', '&v', 'std::memmove'],
    ...['for (', 'while (', 'do {', 'switch (', 'goto label', 'break;', 'continue;', ') return;'],
    ...['item<1>', 'nd_item<2>', 'nd_item<3>', 'barrier(item.get_group())', 'barrier(item.get_sub_group())'],
    ...['reduce_over_group', 'exclusive_scan', 'group_broadcast', 'shift_group_left', 'any_of_group'],
    ...['atomic<local_space>', 'atomic<global_space>', 'fetch_min', 'by_exchange'],
  ];
  expect(expected.filter((text) => !source.includes(text))).toEqual([]);
});

test('the reducer keeps what makes a kernel fail, and little else', async () => {
  const fails = (text: string) => /for \([^]* \^= /.test(text);
  const { kernel } = kernelsFrom(1, 100).find(({ kernel }) => {
    const text = textOf(kernel.body);
    return text.length > 1000 && fails(text);
  });
  const edits = await reduce(kernel, async (candidates) =>
    candidates.map((each) => fails(textOf(kernel.body, 'device', each))),
  );
  const reduced = textOf(kernel.body, 'device', edits);
  expect(fails(reduced)).toBe(true);
  expect(reduced.length).toBeLessThan(250);
});
