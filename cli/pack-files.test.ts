import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { packFiles } from './pack-files.ts';
import type { Report } from './report.ts';

const start = process.cwd();
const root = realpathSync(mkdtempSync(join(tmpdir(), 'syclpad-pack-')));
for (const [name, contents] of Object.entries({
  'app/src/main.cpp': '#include <random>\n#include "near.h"\n#  include <lib/far.hpp>\n// #include "secret.h"\n',
  'app/src/near.h': '#if 0\n#include "../src/rare.h"\n#endif\n/*\n#include "secret.h"\n*/',
  'app/src/rare.h': '#include "near.h"',
  'app/src/secret.h': '',
  'app/src/random': 'a program that happens to lie here',
  'app/src/wide.cpp': Buffer.from('\uFEFF#include "rare.h"\r\n', 'utf16le'),
  'app/macro.cpp': '#include CONFIG\n',
  'app/absolute.cpp': `#include "${root}/app/src/secret.h"\n`,
  'app/data/in.txt': '1\r\n',
  'app/data/in.bin': Uint8Array.of(0, 255),
  'app/data/.hidden': '',
  'include/lib/far.hpp': '',
  'include/near.h': 'hidden by the one beside the source',
})) {
  mkdirSync(dirname(join(root, name)), { recursive: true });
  writeFileSync(join(root, name), contents);
}
afterAll(() => {
  process.chdir(start);
  rmSync(root, { recursive: true });
});

function pack(line: string, data: string[] = []) {
  process.chdir(join(root, 'app'));
  const said: string[] = [];
  const report = { say: ({ message }: { message: string }) => said.push(message) } as unknown as Report;
  const { words, files, dataFiles } = packFiles(line.split(' '), data, report);
  return { command: words.join(' '), names: [...files, ...dataFiles].map(({ name }) => name), files, said };
}

it('takes the headers that the compiler would find, and no bystander', () => {
  expect(pack('-fsycl src/main.cpp')).toMatchObject({
    command: 'icpx -fsycl src/main.cpp',
    names: ['src/main.cpp', 'src/near.h', 'src/rare.h'],
  });
  expect(pack('src/wide.cpp').names).toEqual(['src/wide.cpp', 'src/rare.h', 'src/near.h']);
});

it('names files from the folder that holds them all, however they were typed', () => {
  for (const line of ['-I../include src/main.cpp', `-I${root}/include ${root}/app/src/main.cpp`]) {
    expect(pack(`clang++ -D data ${line}`)).toMatchObject({
      command: 'clang++ -D data -Iinclude app/src/main.cpp',
      names: ['app/src/main.cpp', 'app/src/near.h', 'include/lib/far.hpp', 'app/src/rare.h'],
    });
  }
});

it('takes data by the names that the program opens, byte for byte', () => {
  expect(pack('macro.cpp', ['data']).names).toEqual(['macro.cpp', 'data/in.txt', 'data/in.bin']);
  const { command, files } = pack('macro.cpp data/in.txt src/secret.h');
  expect(command).toBe('icpx macro.cpp src/secret.h');
  expect(files.slice(1)).toEqual([
    { name: 'src/secret.h', text: '' },
    { name: 'data/in.txt', text: '1\r\n' },
  ]);
});

it('says what it cannot follow', () => {
  expect(pack('macro.cpp').said).toEqual([expect.stringContaining('macro.cpp includes CONFIG, which is left out')]);
  expect(pack('absolute.cpp')).toMatchObject({
    names: ['absolute.cpp'],
    said: [expect.stringContaining('relative path')],
  });
  expect(() => pack('missing.cpp')).toThrow("no such file or directory: 'missing.cpp'");
  expect(() => pack('macro.cpp', ['missing.txt'])).toThrow("cannot read 'missing.txt'");
});
