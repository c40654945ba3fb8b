import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { MAIN, openCMake, openTexts } from '../../tests/support/surveys.ts';
import { createProject } from '../project/project.ts';
import { writeCMake } from './write-cmake.ts';

describe('the CMakeLists.txt that we write', () => {
  const files = { 'a.cpp': MAIN, 'src/my k.cpp': '', 'inc/k.h': '' };
  const written = (command: string, names = Object.keys(files)) =>
    writeCMake(createProject({ files: names.map((name) => ({ name, text: '' })), command }), '');

  test('says what the commands said', () => {
    const text =
      written(`dpcpp -fsycl-targets=nvptx64-nvidia-cuda-sycldevice,wgsl -Iinc -c src/*.cpp -o k.o\nar rcs libk.a k.o
      icpx -fsycl -D 'S="\${x};$<y>"' -Xs '-device pvc' a.cpp -L. -lk -o app\n./app`);
    const { commands, all } = openTexts({ ...files, 'CMakeLists.txt': text });
    expect(all).toEqual([]);
    expect(commands[0]?.split('\n')).toEqual([
      `icpx -fsycl '-DS="\${x};$<y>"' -Xs '-device pvc' -c a.cpp -o a.o`,
      `icpx -fsycl -Iinc -fsycl-targets=nvptx64-nvidia-cuda -c 'src/my k.cpp' -o 'my k.o'`,
      `ar rcs libk_archive.a 'my k.o'`,
      `icpx -fsycl -Xs '-device pvc' -L. a.o libk_archive.a -o app`,
    ]);
  });

  test("no flag's value becomes an operator of the shell's", () => {
    expect(written(`icpx -fsycl -Xs '&&' -Xlinker '|' -Xlinker '2>&1' a.cpp`, ['a.cpp'])).toBe(
      written('icpx -fsycl a.cpp', ['a.cpp']),
    );
  });

  test('no name or flag becomes CMake code', () => {
    const odd = fc
      .array(fc.constantFrom('a', ' ', '"', '\\', '${', '}', ')', '(', '#', ';', '$<', '>', '[', ']]', 'odd()'), {
        minLength: 1,
      })
      .map((parts) => parts.join(''));
    fc.assert(
      fc.property(odd, (text) => {
        const name = `x${text.replaceAll('\\', '')}.cpp`;
        const { remarks } = openCMake(written(`icpx -fsycl '-DA=${text}' '-I${text}' '${name}' -o '${text}'`, [name]));
        expect(remarks.filter((remark) => !/CREATE_LINK|not among the files/.test(remark))).toEqual([]);
      }),
    );
  });
});
