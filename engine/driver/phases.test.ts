import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { archiveOf, EMPTY_OBJECT, fatObject } from '../../tests/support/formats.ts';
import { memoryFiles } from '../toolchain/files.ts';
import { DEFAULT_TOOLCHAIN } from '../releases.ts';
import { prepareBuild } from './prepare.ts';
import { splitCommandLine } from './split-command.ts';

/** Each is DPC++ 2025.3's output after a line with its flags, and with the libraries' folders cut. */
const RECORDINGS = new URL('../../tests/cases/phases/2025.3/', import.meta.url);

const spirObject = fatObject('spir64-unknown-unknown');
const files = memoryFiles(
  Object.entries({
    'a.cpp': '',
    'b.cpp': '',
    'c.c': '',
    'a.o': spirObject,
    'b.o': spirObject,
    'c.o': EMPTY_OBJECT,
    'libb.a': archiveOf({ 'b.o/': spirObject }),
    'libc1.a': archiveOf({ 'c.o/': EMPTY_OBJECT }),
    'native.o': '\x7fELF',
  }),
);
const prepare = (line: string) =>
  prepareBuild(splitCommandLine(line), files, { toolchain: DEFAULT_TOOLCHAIN, check: false });
const messagesOf = (line: string) =>
  prepare(line).diagnostics.map(({ severity, message }) => `${severity}: ${message}`);

describe('-ccc-print-phases', () => {
  it.each(readdirSync(RECORDINGS))('matches %s', (name) => {
    const [, flags, expected] = /^# (.*)\n([^]*)/.exec(readFileSync(new URL(name, RECORDINGS), 'utf8'));
    expect(prepare(`-ccc-print-phases ${flags}`).plan?.listing).toBe(expected);
  });

  it('gives C no device half', () => {
    expect(prepare('-fsycl -c -ccc-print-phases c.c').plan.listing.replace(/^[ +-]*/gm, '')).toBe(
      [
        '0: input, "c.c", c, (host-sycl)',
        '1: preprocessor, {0}, cpp-output, (host-sycl)',
        '2: compiler, {1}, ir, (host-sycl)',
        '3: backend, {2}, assembler, (host-sycl)',
        '4: assembler, {3}, object, (host-sycl)\n',
      ].join('\n'),
    );
  });

  it('draws files that are not at hand, which a build refuses', () => {
    expect(prepare('-fsycl -ccc-print-phases gone.cpp native.o').plan.listing).toContain('"gone.cpp"');
    expect(messagesOf('-fsycl gone.cpp native.o')).toEqual([
      "error: no such file or directory: 'gone.cpp'",
      'error: native.o is a native ELF file, which cannot be linked or read here: build it from its source with syclpad',
    ]);
  });
});

it('-### lists the jobs, each reading what an earlier one wrote', () => {
  const [note, ...jobs] = prepare('-fsycl -fsycl-targets=nvidia_gpu_sm_80 -c -### -DN=1 a.cpp').plan.listing.split(
    '\n',
  );
  expect(note).toContain('a model');
  expect(jobs[0]).toBe(
    ' "clang" "-cc1" "-triple" "nvptx64-nvidia-cuda" "-target-cpu" "sm_80" "-O2" "-fsycl-is-device" "-D" "N=1" "-o" "/tmp/2.bc" "a.cpp"',
  );
  expect(jobs.at(-2)).toBe(
    ' "clang-offload-bundler" "-targets=sycl-nvptx64-nvidia-cuda-sm_80,host-x86_64-unknown-linux-gnu" "-o" "a.o" "/tmp/2.bc" "/tmp/9.o"',
  );
});

it('warns of an object that lacks a target, and only then', () => {
  expect(messagesOf('-fsycl a.o c.o libb.a')).toEqual([]);
  expect(messagesOf('-fsycl -fsycl-targets=nvptx64 a.o')).toEqual([
    "warning: linked binaries do not contain expected 'nvptx64-nvidia-cuda-sm_50' target; found targets: 'spir64-unknown-unknown' [-Wsycl-target]",
  ]);
});

it('never writes over an input', () => {
  expect(messagesOf('-fsycl a.cpp -o ./a.cpp')).toEqual(["error: the output './a.cpp' would overwrite an input"]);
});
