import { expect, test } from 'vitest';
import { MAIN, openTexts } from '../../tests/support/surveys.ts';
import { keepOnly } from './programs.ts';

test('without a build file, programs and include folders come from the sources', () => {
  const { commands, setups } = openTexts({
    'one/a.cpp': `#include <lib/k.hpp>\n#include <vector>\nauto f = "../data/in.txt";\n${MAIN}`,
    'two/b.cpp': MAIN,
    'two/helper.cpp': '// int main() {}',
    'include/lib/k.hpp': '',
    'data/in.txt': '',
  });
  expect(commands).toEqual(['icpx -fsycl -Iinclude one/a.cpp -o a', 'icpx -fsycl two/b.cpp two/helper.cpp -o b']);
  const { project, needed, remarks } = setups[0]!;
  expect(keepOnly(project, needed).files.map(({ name }) => name)).toEqual([
    'one/a.cpp',
    'include/lib/k.hpp',
    'data/in.txt',
  ]);
  expect(remarks).toEqual([expect.stringContaining('where that is "data/in.txt"')]);
});
