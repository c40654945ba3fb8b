import { expect, it } from 'vitest';
import { whyNotFormatted } from './notes-limits.ts';

it('formats long, ordinary notes', () => {
  const section = '## Step\n\n> Use **`malloc_shared`**.\n\n- one\n  1. two\n\n| a | b |\n| - | - |\n| 1 | 2 |\n\n';
  expect(whyNotFormatted(section.repeat(60))).toBeUndefined();
});

it.each([
  ['a'.repeat(1 << 20), '40,000 characters'],
  ['#\r'.repeat(5000), '1,000 lines'],
  ['*a '.repeat(5000), '2,000 marks of emphasis or links'],
  ['|a'.repeat(600), '40 table columns'],
  ['> - 1. '.repeat(100), '16 levels of nesting'],
])('leaves costly notes plain (%#)', (notes, limit) => {
  expect(whyNotFormatted(notes)).toBe(`they have more than ${limit}`);
});
