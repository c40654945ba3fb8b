import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { archiveOf, EMPTY_OBJECT, fatObject } from '../../tests/support/formats.ts';
import { memoryFiles } from '../toolchain/files.ts';
import { DEFAULT_TOOLCHAIN } from '../releases.ts';
import { prepareBuild } from './prepare.ts';
import { splitCommandLine } from './split-command.ts';

/** Each is a release's output after a line with its flags, and with the libraries' folders cut. */
const RECORDINGS = new URL('../../tests/cases/phases/', import.meta.url);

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
const prepare = (line: string, release = DEFAULT_TOOLCHAIN.release) =>
  prepareBuild(splitCommandLine(line), files, { toolchain: { ...DEFAULT_TOOLCHAIN, release }, check: false });
const messagesOf = (line: string) =>
  prepare(line).diagnostics.map(({ severity, message }) => `${severity}: ${message}`);

describe('-ccc-print-phases', () => {
  const names = readdirSync(RECORDINGS, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.txt'));
  it.each(names)('matches %s', (name) => {
    const [, flags, expected] = /^# (.*)\n([^]*)/.exec(readFileSync(new URL(name, RECORDINGS), 'utf8'));
    expect(prepare(`-ccc-print-phases ${flags}`, `dpcpp-${name.split('/')[0]}`).plan?.listing).toBe(expected);
  });

  it('has no note on a flag without effect, which a build has', () => {
    expect(messagesOf('-fsycl -fno-sycl-libspirv a.cpp -ccc-print-phases')).toEqual([]);
    expect(messagesOf('-fsycl -fno-sycl-libspirv a.cpp')).toEqual([expect.stringContaining('has no effect here')]);
  });

  it('draws files that are not at hand, which a build refuses', () => {
    expect(prepare('-fsycl -ccc-print-phases gone.cpp native.o').plan.listing).toContain('"gone.cpp"');
    expect(messagesOf('-fsycl gone.cpp native.o')).toEqual([
      "error: no such file or directory: 'gone.cpp'",
      'error: native.o is a native ELF file, which can be inspected but not linked: build it from its source with syclpad',
    ]);
  });
});

it('-### lists the jobs, each reading what an earlier one wrote', () => {
  const [note, ...jobs] = prepare('-fsycl -fsycl-targets=nvidia_gpu_sm_80 -c -### -DN=1 a.cpp').plan.listing.split(
    '\n',
  );
  expect(note).toContain('a model');
  const [deviceIr, hostObject] = [jobs[0], jobs.at(-3)].map((job) => /"-o" "(\/tmp\/a-[\da-f]{6}\.\w+)"/.exec(job)[1]);
  expect(jobs[0]).toBe(
    ` "clang" "-cc1" "-triple" "nvptx64-nvidia-cuda" "-target-cpu" "sm_80" "-O2" "-fsycl-is-device" "-D" "N=1" "-o" "${deviceIr}" "a.cpp"`,
  );
  expect(jobs.at(-2)).toBe(
    ` "clang-offload-bundler" "-targets=sycl-nvptx64-nvidia-cuda-sm_80,host-x86_64-unknown-linux-gnu" "-o" "a.o" "${deviceIr}" "${hostObject}"`,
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
