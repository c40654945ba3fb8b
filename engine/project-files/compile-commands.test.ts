import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fuzz, jsonLike, textsLike } from '../../tests/support/fuzz.ts';
import { MAIN, openTexts } from '../../tests/support/surveys.ts';

describe('compile_commands.json', () => {
  test('paths of another machine are mapped, and each target with a main is a program', () => {
    const database = [
      {
        directory: '/home/u/p/build',
        file: '/home/u/p/src/a.cpp',
        command:
          'ccache /opt/bin/icpx -DN=\\"x\\" -I/home/u/p/inc -isystem /opt/inc -fsycl -fsycl-targets=spir64_x86_64 -MD -MF a.d -o CMakeFiles/app.dir/a.o -c /home/u/p/src/a.cpp',
      },
      {
        directory: '/home/u/p/build',
        file: '../src/k.cpp',
        arguments: ['icpx', '-I', '../inc', '-fsycl', '-c', '../src/k.cpp'],
        output: 'CMakeFiles/k.dir/k.o',
      },
      {
        directory: 'C:\\p\\build',
        file: 'C:\\p\\src\\b.cpp',
        command: 'clang++.exe -IC:\\p\\inc -c C:\\p\\src\\b.cpp',
      },
      { directory: '/x', file: 'gone.cpp', command: 'cc' },
    ];
    const { commands, all } = openTexts({
      'build/compile_commands.json': JSON.stringify(database),
      'src/a.cpp': MAIN,
      'src/b.cpp': MAIN,
      'src/k.cpp': '',
    });
    expect(commands[0]?.split('\n')).toEqual([
      `icpx -fsycl '-DN="x"' -Iinc -fsycl-targets=spir64_x86_64 -c src/a.cpp -o a.o`,
      'icpx -fsycl -Iinc -c src/k.cpp -o k.o',
      'ar rcs libk.a k.o',
      'icpx -fsycl -fsycl-targets=spir64_x86_64 a.o libk.a -o app',
    ]);
    expect(commands[1]).toContain('icpx -fsycl -Iinc -c src/b.cpp');
    expect(all).toEqual([
      'build/compile_commands.json: gone.cpp is not among the files',
      '-isystem /opt/inc is left out: it is outside the project',
    ]);
  });

  test('any JSON gives programs or remarks', async () => {
    const database = [
      {
        directory: '/b',
        file: '../a.cpp',
        arguments: ['icpx', '-I', '..', '-c', '../a.cpp'],
        output: 'CMakeFiles/a.dir/a.o',
      },
      { directory: 'C:\\b', file: 'a.cpp', command: 'icx -fsycl -DA="b c" -IC:\\b -c a.cpp' },
    ];
    const texts = fc.oneof(
      jsonLike(database).map((json) => JSON.stringify(json)),
      textsLike([JSON.stringify(database)]),
    );
    await fuzz('compile_commands.json', texts, { runs: 300 }, (json) => {
      expect(openTexts({ 'compile_commands.json': json, 'a.cpp': MAIN }).commands.length).toBeGreaterThan(0);
    });
  });
});
