import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { useCommand } from '../support/command.ts';
import { REPOSITORY } from '../support/programs.ts';

const { folder, write, report, syclpad } = useCommand();

it('writes what it can of a failed build, and reports the rest', () => {
  write('good.c', 'int x;');
  write('bad.c', '\nint x = y;');
  expect(syclpad('cc -c --report report.json good.c bad.c')).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('bad.c:2:9: error:'),
  });
  expect(report()).toMatchObject({
    exitCode: 1,
    diagnostics: [{ locations: [{ file: 'bad.c', line: 2, column: 9 }] }],
  });
  expect(syclpad('inspect good.o').stdout).toMatch(/\ngood.o holds no device images\n$/);
});

it('prints the phases on standard error', () => {
  write('a.cpp', '');
  const recording = readFileSync(join(REPOSITORY, 'tests/cases/phases/2025.3/default.txt'), 'utf8');
  expect(syclpad('cc -fsycl -ccc-print-phases a.cpp')).toEqual({
    status: 0,
    stdout: '',
    stderr: recording.replace(/.*\n/, ''),
  });
});

describe("the driver's defects", () => {
  const CC = 'cc -fsycl -DSCALE=10 src/main.cpp';
  const SWAPPED =
    '-Xsycl-target-backend=amdgcn --offload-arch=gfx908 -Xsycl-target-backend=nvptx64 --offload-arch=sm_86';

  it.each([
    [
      '--toolchain dpcpp-2021.09 -fsycl-targets=nvptx64,spir64_x86_64',
      'toolchain-front',
      'cannot find libdevice for .',
    ],
    [`--defect=archs-by-position -fsycl-targets=nvptx64,amdgcn ${SWAPPED}`, 'archs-by-position', 'paired with sm_86'],
  ])('stop `%s` until they are fixed', (flags, defect, stderr) => {
    expect(syclpad(`${CC} ${flags}`)).toMatchObject({ status: 1, stderr: expect.stringContaining(stderr) });
    expect(syclpad(`${CC} ${flags} -### --fix ${defect}`).status).toBe(0);
  });

  it('meet a pasted script where they would in life', () => {
    const script = `$ dpcpp -fsycl-targets=nvptx64 -DSCALE=10 -c src/main.cpp\n$ dpcpp -fsycl-targets=nvptx64 main.o`;
    const { status, stderr } = syclpad(['cc', '--toolchain=dpcpp-2022.09', '--fault=tmp-foreign-leftovers', script]);
    expect([status, readdirSync(folder).includes('main.o')]).toEqual([1, true]);
    expect(stderr).toMatch(/expected 'nvptx64-nvidia-cuda' target.*\.cubin': Permission denied/s);
  });

  it('are not to blame when g++ drops the images, and the run says what is', () => {
    const { status, stderr } = syclpad(['run', 'g++ main.o -lsycl -o plain && ./plain < in.txt']);
    expect(status).not.toBe(0);
    expect(stderr).toMatch(/drops the device code of main\.o.*-fsycl-link/s);
  });
});
