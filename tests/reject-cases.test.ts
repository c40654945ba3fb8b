import { expect, test } from 'vitest';
import { build, casesIn } from './support/programs.ts';

test.each(casesIn('reject'))('$name is refused at its marked line', async ({ name, source }) => {
  const marked = source.split('\n').flatMap((text, index) => {
    const kind = /\/\/ expect: (\S+)/.exec(text)?.[1];
    return kind ? [{ kind, file: name, line: index + 1 }] : [];
  });
  const built = await build({ [name]: source });
  const errors = built.diagnostics.filter(({ severity }) => severity === 'error');
  expect(errors.map(({ kind, locations }) => ({ kind, file: locations[0]?.file, line: locations[0]?.line }))).toEqual(
    marked,
  );
  expect(built.succeeded).toBe(false);
});
