/** The bundled command, run as a user runs it. A cold compiler costs seconds, so few of these build anything. */
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { createLink, readLink } from '../engine/share/link.ts';
import { DEFAULT_TOOLCHAIN } from '../engine/releases.ts';
import { bundleCommand } from '../scripts/bundle-command.ts';
import { build, executableOf, REPOSITORY, SLOW_TESTS } from './support/programs.ts';
import { realFile } from './support/real-files.ts';

/** Inside the repository, where the optional packages are found. */
const installation = join(REPOSITORY, 'build/cli-test');
const command = join(installation, 'cli/syclpad.js');
const folder = mkdtempSync(join(tmpdir(), 'syclpad-cli-'));
const read = (name: string) => readFileSync(join(folder, name), 'utf8');
const write = (name: string, content: string | Uint8Array) => writeFileSync(join(folder, name), content);
const report = () => JSON.parse(read('report.json'));

const settings = (selector = 'native_cpu:*', variables = {}) => ({
  cwd: folder,
  env: { ...process.env, ONEAPI_DEVICE_SELECTOR: selector, ...variables },
});

function syclpad(line: string | string[], { input = '', selector = undefined, variables = {} } = {}) {
  const options = {
    ...settings(selector, variables),
    input,
    encoding: 'utf8' as const,
    timeout: 280_000,
    maxBuffer: 1 << 24,
  };
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [command, ...(Array.isArray(line) ? line : line.split(' '))],
    options,
  );
  return { status, stdout, stderr };
}

const start = (line: string) => spawn(process.execPath, [command, ...line.split(' ')], settings());

const PROGRAM = `#include <sycl/sycl.hpp>
#include <fstream>
#include "../include/scale.hpp"
class Scale;
int main(int argc, char **argv) {
  std::string mode = argc > 1 ? argv[1] : "";
  while (mode == "forever") std::cout << "y" << std::endl;
  for (volatile bool spin = mode == "spin"; spin;) {}
  sycl::queue q;
  int *p = sycl::malloc_shared<int>(2, q);
  std::cin >> p[0];
  std::ifstream("in.txt") >> p[1];
  q.parallel_for<Scale>(2, [=](sycl::id<1> i) { p[i] *= scale; }).wait();
  std::cout << mode << ' ' << p[0] << '\\n';
  std::cerr << "to stderr\\n";
  std::ofstream("out.txt") << p[1];
  return 3;
}
`;

beforeAll(async () => {
  rmSync(installation, { recursive: true, force: true });
  await bundleCommand(join(installation, 'cli'));
  mkdirSync(join(installation, 'site'));
  writeFileSync(join(installation, 'site/index.html'), 'the page');
  symlinkSync(join(REPOSITORY, 'public/toolchain'), join(installation, 'site/toolchain'));
  for (const name of ['src', 'include']) mkdirSync(join(folder, name));
  write('src/main.cpp', PROGRAM);
  write('include/scale.hpp', 'constexpr int scale = SCALE;\n');
  write('in.txt', '5');
});

afterAll(() => rmSync(folder, { recursive: true }));

describe('a simulated machine', () => {
  const NVPTX = 'nvptx64-nvidia-cuda';
  const listing = (name: string) => join(REPOSITORY, 'tests/cases/machines', name);
  const link = async (targets: string, release = 'dpcpp-2025.3') => {
    const source = `#include <sycl/sycl.hpp>
      int main() { sycl::queue{}.single_task([] {}).wait(); }`;
    const toolchain = { ...DEFAULT_TOOLCHAIN, release };
    write('ordered', executableOf(await build(source, [`-fsycl-targets=${targets}`], { toolchain })));
  };

  it('is listed, and is refused with its file named if it is no listing', () => {
    const { stdout } = syclpad(`devices --machine ${listing('sycl-ls-2023.txt')}`, { selector: 'opencl:gpu' });
    expect(stdout).toMatch(/^\[opencl:gpu\]\[opencl:2\] .* Xe Graphics \(simulated\) 3\.0 .*\n$/);
    expect(syclpad('devices --machine in.txt')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('in.txt: the listing names no device'),
    });
  });

  it('is offered for a device that is not here', async () => {
    await link(NVPTX);
    const [, option] = /add (--machine \S+)/.exec(syclpad('run ordered', { selector: 'cuda:*' }).stderr);
    expect(syclpad(`run ${option} --report report.json ordered`, { selector: 'cuda:*' }).status).toBe(0);
    expect(report().launches).toMatchObject([{ backend: 'cuda', simulated: true, image: 'nvptx64' }]);
  });

  it.each([
    ['kernel-sets', 'dpcpp-2021.10', `${NVPTX},spir64`, 'cpu-and-cuda', '', 'Kernel sets are not disjoint'],
    [
      'first-image',
      'dpcpp-2020.02',
      `spir64,${NVPTX}`,
      'cpu-and-cuda',
      '',
      'Online compilation is not supported in this context',
    ],
    ['selector-ignores-backend', 'dpcpp-2020.02', NVPTX, 'nvidia-opencl-and-cuda', '', 'PU<U+0001>'],
    ['first-sm', 'dpcpp-2025.3', 'nvidia_gpu_sm_90,nvidia_gpu_sm_70', 'cpu-and-cuda', ' --defect first-sm', 'too new'],
  ])('fails with %s, and passes with its fix', async (defect, release, targets, machine, more, text) => {
    await link(targets, release);
    const line = `run ordered --machine ${listing(`${machine}.txt`)}${more}`;
    const asIn2020 = { selector: '', variables: { SYCL_BE: 'PI_CUDA' } };
    expect(syclpad(line, asIn2020)).toMatchObject({ status: 134, stderr: expect.stringContaining(text) });
    expect(syclpad(`${line} --fix ${defect}`, asIn2020).status).toBe(0);
  });
});

describe('a program', () => {
  let first;
  beforeAll(() => {
    first = syclpad('run --report report.json -DSCALE=10 src/main.cpp -o app -- --help', { input: '4' });
  });

  it('gets its arguments, streams and files, and gives its status', () => {
    expect(first).toEqual({ status: 3, stdout: '--help 40\n', stderr: 'to stderr\n' });
    expect(read('out.txt')).toBe('50');
    expect(report()).toEqual({
      version: 1,
      exitCode: 3,
      diagnostics: [],
      launches: [
        expect.objectContaining({ kernel: '_ZTS5Scale', backend: 'native_cpu', simulated: false, image: 'spir64' }),
      ],
      timings: { buildMs: expect.any(Number), runMs: expect.any(Number) },
    });
  });

  it('is not checked from an executable without probes', () => {
    expect(syclpad('run --check app')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('built without --check'),
    });
  });

  it('fails by a finding alone', async () => {
    const source = readFileSync(join(REPOSITORY, 'tests/cases/check/data-race.cpp'));
    write('racy', executableOf(await build({ 'data-race.cpp': source }, [], { check: true })));
    expect(syclpad('run --check --report report.json racy').stderr).toContain('the checker found 1 error');
    expect(report()).toMatchObject({ exitCode: 1, diagnostics: [{ kind: 'data-race', locations: [{ line: 20 }] }] });
  });

  it('runs again from its executable, on the device that the environment names', () => {
    expect(syclpad('run --report=report.json app', { input: '7', selector: 'webgpu:*' }).stdout).toBe(' 70\n');
    expect(report()).toMatchObject({ launches: [{ backend: 'webgpu' }], timings: { buildMs: 0 } });
  });

  it('writes a Chrome trace, and fails if it cannot', () => {
    expect(syclpad('run --trace trace.json app', { input: '7' })).toMatchObject({ status: 3, stdout: ' 70\n' });
    expect(JSON.parse(read('trace.json')).traceEvents.filter(({ cat }) => cat === 'kernel')).toMatchObject([
      { name: '#1 Scale', ph: 'X', args: { source: 'src/main.cpp:13', global: [2], time: 'measured' } },
    ]);
    expect(syclpad('run --trace src app', { input: '7' })).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/error: .*src/),
    });
  });

  it('is stopped by the time limit', () => {
    expect(syclpad('run --time-limit 0.5 --report report.json app -- spin').status).toBe(124);
    expect(report()).toMatchObject({ exitCode: 124, diagnostics: [{ severity: 'error' }] });
  });

  it.each([
    ['its reader goes away', (child) => child.stdout.destroy(), 141],
    ['it is interrupted', (child) => child.kill('SIGINT'), 130],
  ])('ends when %s', async (_, stop, status) => {
    const child = start('run app -- forever');
    await once(child.stdout, 'data');
    stop(child);
    expect((await once(child, 'exit'))[0]).toBe(status);
  });

  it('can be inspected', () => {
    const { images } = JSON.parse(syclpad('inspect app --json --extract images').stdout);
    expect(images).toMatchObject([{ target: 'spir64', format: 'spirv', kernels: ['_ZTS5Scale'] }]);
    const files = readdirSync(join(folder, 'images'));
    expect(files.map((name) => readFileSync(join(folder, 'images', name)).length)).toEqual([images[0].size]);
  });

  it('is refused once it is damaged', () => {
    write('cut', readFileSync(join(folder, 'app')).subarray(0, -9));
    expect(syclpad('run cut')).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/cut is damaged at offset \d+/),
    });
  });
});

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

describe('past a limit, with little time and memory', () => {
  const capped = (line: string) => syclpad(line, { variables: { NODE_OPTIONS: '--max-old-space-size=256' } });
  const refusal = (message: string | RegExp) => ({ status: 1, stderr: expect.stringMatching(message) });

  it('code that has no end, or is nested or repeated too often, is refused', () => {
    const sources = {
      'template.cpp': ['template <int N> int a = a<N + 1>; int b = a<0>;', 'exceeded maximum depth of 1024'],
      'calls.cpp': ['constexpr int f() { return f(); } constexpr int a = f();', 'maximum depth of 512 calls'],
      'loop.cpp': ['constexpr int f(int n) { while (n) {} return 0; } constexpr int a = f(1);', 'maximum step limit'],
      'self.cpp': ['#include "self.cpp"', '#include nested too deeply'],
      'deep.cpp': [`int a = ${'!'.repeat(200_000)}1;`, 'it ran out of stack'],
      'noisy.c': [`void f(int a) {${'a == 1;\n'.repeat(600)}}`, '100 more warnings are not shown'],
      'large.cpp': [' '.repeat(33 << 20), 'has 33 MiB, and a source or a header may have 32 MiB'],
    };
    for (const [name, [text]] of Object.entries(sources)) write(name, text);
    const { status, stderr } = capped(`cc -c ${Object.keys(sources).join(' ')}`);
    expect(
      Object.values(sources)
        .filter(([, message]) => !stderr.includes(message))
        .map(([, message]) => message),
    ).toEqual([]);
    expect(status).toBe(1);
  });

  it('a build that would take years is stopped, and reported', () => {
    write('twice.c', '#if __INCLUDE_LEVEL__ < 60\n#include "twice.c"\n#include "twice.c"\n#endif\n');
    expect(capped('cc -c --build-time-limit 2 --report report.json twice.c')).toMatchObject(refusal('more than 2 s'));
    expect(report()).toMatchObject({ exitCode: 1, diagnostics: [{ kind: 'limit' }] });
  });

  it.runIf(SLOW_TESTS)('a macro and an array that fill the memory are refused', () => {
    write('bomb.c', `#define A(x) ${'x '.repeat(16)}\n#define B(x) A(A(A(A(x))))\nint a = 0 B(B(+1));`);
    write('array.c', 'char a[1 << 30] = {1};');
    expect(capped('cc -c bomb.c')).toMatchObject(refusal('it ran out of memory'));
    expect(capped('cc -c array.c')).toMatchObject(refusal('wrote more than 256 MiB'));
  });

  it('an endless print ends', () => {
    const { status, stdout, stderr } = capped('run --output-limit 0.125 app -- forever');
    expect([status, stdout.length]).toEqual([134, 1 << 17]);
    expect(stderr).toMatch(/^src\/main.cpp:7:\d+: error: .* output limit/);
  });

  it('a file that is too large, or has no end, is not read', () => {
    write('huge.o', '');
    truncateSync(join(folder, 'huge.o'), 2 ** 31);
    for (const line of ['inspect huge.o', 'cc huge.o', 'inspect /dev/zero']) {
      expect(capped(line)).toMatchObject(refusal('256 MiB'));
    }
  });
});

describe("a file of DPC++'s", () => {
  beforeAll(() => write('fat.o', realFile('fat.o')));

  it('is listed and extracted', () => {
    const { images } = JSON.parse(syclpad('inspect fat.o --json --extract fat').stdout);
    expect(images.map(({ target, format }) => `${target} ${format}`)).toEqual([
      'spir64 llvm-bc',
      'spir64_x86_64 llvm-bc',
      'nvptx64 llvm-bc',
    ]);
    const files = readdirSync(join(folder, 'fat'));
    expect(files.map((name) => readFileSync(join(folder, 'fat', name)).length)).toEqual(images.map(({ size }) => size));
    expect(syclpad(`inspect fat.o --node ${images[2].node} --disassemble`).stdout).toContain(
      'ptx_kernel void @_ZTS10StoreIndex(',
    );
  });

  it('is not linked, as both commands say', () => {
    const stderr = expect.stringContaining('fat.o is a native ELF file, which can be inspected but not linked');
    expect(syclpad('inspect fat.o')).toEqual({
      status: 0,
      stdout: expect.stringContaining('─ _ZTS10StoreIndex'),
      stderr,
    });
    expect(syclpad('cc -fsycl fat.o')).toMatchObject({ status: 1, stderr });
  });

  it('shows what is left of it when it is damaged, and fails', () => {
    write('cut.fatbin', realFile('lz4.fatbin').subarray(0, 2000));
    expect(syclpad('inspect cut.fatbin')).toEqual({
      status: 1,
      stdout: expect.stringContaining('Cubin'),
      stderr: expect.stringMatching(/error: cut\.fatbin is damaged at offset \d+: a fatbin entry needs/),
    });
  });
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

describe('a link', () => {
  const OPTIONS = '--base https://example.org/pad/ --toolchain dpcpp-2021.10 --fix kernel-sets --time-limit 60';
  const FILES = '--notes notes.md --expected expected.txt --input typed.txt --data in.txt -DSCALE=10 src/main.cpp';
  let link: string;
  beforeAll(() => {
    write('notes.md', '# Scale');
    write('expected.txt', 'shared 40\r\n');
    write('typed.txt', '4');
    link = syclpad(`link ${OPTIONS} ${FILES} -- shared`).stdout.trim();
  });

  it('holds the files, their headers, the options and the selection variables', () => {
    expect(link).toMatch(/^https:\/\/example\.org\/pad\/#v1\.\w+$/);
    expect(readLink(link).project).toMatchObject({
      files: [{ name: 'src/main.cpp', text: PROGRAM }, { name: 'include/scale.hpp' }, { name: 'in.txt', text: '5' }],
      command: "ONEAPI_DEVICE_SELECTOR='native_cpu:*' icpx -fsycl -DSCALE=10 src/main.cpp",
      toolchain: { release: 'dpcpp-2021.10', fixes: ['kernel-sets'] },
      ...{ programArguments: 'shared', input: '4', notes: '# Scale', timeLimitSeconds: 60 },
    });
  });

  it('runs on its own device, is judged, and saves its files where it is told', () => {
    expect(syclpad(`run --report report.json --save saved <${link}>.`, { selector: '' })).toEqual({
      status: 3,
      stdout: 'shared 40\n',
      stderr: 'to stderr\nsyclpad: note: exercise passed: the output is as expected\n',
    });
    expect(report().launches).toMatchObject([{ backend: 'native_cpu' }]);
    expect(read('saved/out.txt')).toBe('50');
  });

  it('sees nothing of this computer but the selection variables, which replace its own', () => {
    const text = `#include <cstdio>
      #include <initializer_list>
      #if __has_include("${folder}/in.txt") || __has_include(<in.txt>) || __has_include("..${folder}/in.txt")
      #error the build sees a local file
      #elif __has_embed("${folder}/in.txt") || defined(LOCAL) || __has_include(<scale.hpp>)
      #error the build sees a local file
      #endif
      extern "C" char **environ;
      int main() {
        for (char **entry = environ; *entry; entry++) std::puts(*entry);
        for (auto path : {"in.txt", "${folder}/in.txt"}) if (std::fopen(path, "r")) std::puts(path);
        std::fclose(std::fopen("planted.txt", "w"));
      }`;
    write('flags', `${folder}/include -DLOCAL`);
    const state = readLink(link);
    const command = `OWN=1$HOME SYCL_DEVICE_FILTER=cuda icpx -I${folder} -I @${folder}/flags a.cpp -o ${folder}/planted`;
    const project = { ...state.project, files: [{ name: 'a.cpp', text }], command };
    const { status, stdout, stderr } = syclpad(`run ${createLink({ ...state, project }, 'https://example.org/')}`);
    expect({ status, stdout }, stderr).toEqual({
      status: 0,
      stdout: 'OWN=1$HOME\nONEAPI_DEVICE_SELECTOR=native_cpu:*\n',
    });
    expect(stderr).toMatch(/exercise not passed.*\n.*expected line 1: shared 40\n[^]*add --save DIR/);
    expect(readdirSync(folder).join()).not.toContain('planted');
  });

  it('is made from a pasted transcript, a file from Windows and a listing in UTF-16', () => {
    const wide = (text: string) => Buffer.from(`\uFEFF${text}\r\n`, 'utf16le');
    write('l’été.cc', wide('// é'));
    write('wide.txt', wide('PS C:\\> sycl-ls\r\n[opencl:cpu:0] Intel®, Xéon 3.0 [1]'));
    const pasted = '```\n$ icpx -fsycl\n  l’été.cc -o app\n\n$ N=1 ./app 2\n```';
    expect(readLink(syclpad(['link', '--machine', 'wide.txt', pasted], { selector: '' }).stdout).project).toMatchObject(
      {
        files: [{ name: 'l’été.cc', text: '// é\n' }],
        ...{ command: "N=1 icpx -fsycl 'l’été.cc' -o app", programArguments: '2' },
        machine: expect.stringContaining('Intel®, Xéon'),
      },
    );
  });

  it('cannot send control codes to the terminal, or into the report', () => {
    const project = { ...readLink(link).project, command: 'icpx "--z\x1b]0;a\x07\x9b\u202e" a.cpp' };
    const { stderr } = syclpad(`run --report report.json ${createLink({ ...readLink(link), project }, 'http://a/')}`);
    expect(stderr).toContain('--z\\x1b]0;a\\x07\\x9b\\u202e');
    expect(read('report.json')).toContain('--z\\u001b]0;a\\u0007\\u009b\\u202e');
  });

  it('is refused with the reason when it is not whole', () => {
    expect(syclpad(`run ${link.slice(0, -30)}`)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('truncated'),
    });
    write('newer.link', link.replace('#v1', '#v2'));
    expect(syclpad('run newer.link')).toMatchObject({ status: 1, stderr: expect.stringContaining('newer version') });
    expect(syclpad(`run -O1 ${link}`)).toMatchObject({ status: 2, stderr: expect.stringContaining("'-O1' cannot go") });
  });
});

it('lists the devices that the selector leaves', () => {
  expect(syclpad('devices')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^\[native_cpu:cpu\]\[native_cpu:0\] .*\n$/),
    stderr: expect.stringContaining('ONEAPI_DEVICE_SELECTOR=native_cpu:* hides'),
  });
});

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
  ['inspect', 'takes one file'],
  ['inspect a.o --hex --json', 'takes one of'],
  ['serve --port http', "not 'http'"],
])('refuses `%s` with status 2', (line, message) => {
  expect(syclpad(line)).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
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

it('reports a wrong call too', () => {
  expect(syclpad('run --check=yes --report report.json a.cpp').status).toBe(2);
  expect(report()).toMatchObject({ exitCode: 2, diagnostics: [{ message: expect.stringContaining('--check') }] });
});

it('has help and a version', () => {
  expect(syclpad('run --help')).toMatchObject({ status: 0, stdout: expect.stringContaining('--time-limit') });
  expect(syclpad('--version').stdout).toMatch(/^syclpad \d+\.\d+\.\d+\n$/);
});

it('serves the site, and says so when its port is taken', async ({ onTestFinished }) => {
  const server = start('--port 0');
  onTestFinished(() => void server.kill());
  const url = new URL(/http:\/\/127\.0\.0\.1:\S+/.exec(await once(server.stdout, 'data'))[0]);
  expect(await (await fetch(url)).text()).toBe('the page');
  expect(syclpad(`serve --port ${url.port}`)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('EADDRINUSE'),
  });
});
