import { beforeAll, expect, it } from 'vitest';
import { useCommand } from '../support/command.ts';

const { write, report, syclpad } = useCommand();

beforeAll(() => write('a.cpp', ''));

it.each([
  ['rnu a.cpp', "unknown command 'rnu'"],
  ['link', 'no input files'],
  ['cc', 'no input files'],
  ['cc -fscyl a.cpp', "did you mean '-fsycl'?"],
  ['run -c a.cpp', "use 'syclpad cc'"],
  ['run --time-limit soon a.cpp', "not 'soon'"],
  ['run --toolchain dpcpp-2021.9 a.cpp', "did you mean 'dpcpp-2021.09'?"],
  ['cc --fix=everything a.cpp', 'the defects are toolchain-front, '],
  ['cc --defetc kernel-sets a.cpp', "did you mean '--defect'?"],
  ['cc https://example.org/#v1.0010zZD', "only 'syclpad run' takes a share link"],
  ['inspect', 'takes one file'],
  ['inspect a.o --hex --json', 'takes one of'],
  ['serve --port http', "not 'http'"],
])('refuses `%s` with status 2', (line, message) => {
  expect(syclpad(line)).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
});

it('reports a wrong call too', () => {
  expect(syclpad('run --check=yes --report report.json a.cpp').status).toBe(2);
  expect(report()).toMatchObject({ exitCode: 2, diagnostics: [{ message: expect.stringContaining('--check') }] });
});

it('has help and a version', () => {
  expect(syclpad('run --help')).toMatchObject({ status: 0, stdout: expect.stringContaining('--time-limit') });
  expect(syclpad('--version').stdout).toMatch(/^syclpad \d+\.\d+\.\d+\n$/);
});
