import { describe, expect, it } from 'vitest';
import { splitCommandLine } from '../split-command.ts';
import { withSycl } from './compilers.ts';
import { MOST_INPUTS, parseCommand } from './parse.ts';
import { laneOf, macrosOf } from './targets.ts';

const parse = (line: string) => parseCommand(splitCommandLine(line));
const messagesOf = (line: string) => parse(line).diagnostics.map(({ severity, message }) => `${severity}: ${message}`);

it('reads a pasted command', () => {
  const { command, diagnostics } = parse(
    '$ SYCL_BE=PI_CUDA /opt/bin/dpcpp -g -std=c++20 -std=c11 -DA=1 -U B -Iinc -isystem sys -include x.h -Wall -Wno-sycl-target -oapp a.cpp b.c -x c++ c.c',
  );
  expect(diagnostics).toEqual([]);
  expect(command).toMatchObject({
    sycl: true,
    goal: 'executable',
    level: '2',
    output: 'app',
    standards: { 'c++': 'c++20', c: 'c11' },
    frontEndFlags: ['-D', 'A=1', '-U', 'B', '-I', 'inc', '-isystem', 'sys', '-include', 'x.h', '-Wall'],
    inputs: [{ language: 'c++' }, { language: 'c' }, { language: 'c++' }],
  });
});

describe('targets', () => {
  it.each([
    ['', 'spir64-unknown-unknown'],
    [
      '-fsycl-targets=spir64-unknown-linux-sycldevice,nvptx64-*-*-sycldevice',
      'spir64-unknown-unknown nvptx64-nvidia-cuda:sm_50',
    ],
    ['-fsycl-targets=nvptx64-nvidia-opencl-sycldevice -Xs --cuda-gpu-arch=sm_75', 'nvptx64-nvidia-cuda:sm_75'],
    ['-fsycl-targets=intel_gpu_12_60_7,wgsl,native_cpu', 'spir64_gen-unknown-unknown:pvc wgsl native_cpu'],
    ['-fsycl-targets=amdgcn -Xsycl-target-backend --offload-arch=gfx90a:xnack+', 'amdgcn-amd-amdhsa:gfx90a'],
  ])('of %j', (flags, lanes) => {
    expect(parse(`-fsycl ${flags} a.cpp`).command.targets.map(laneOf).join(' ')).toBe(lanes);
  });

  it('have the macros that DPC++ defines', () => {
    expect(parse('-fsycl -fsycl-targets=nvidia_gpu_sm_90a,spir64 a.cpp').command.targets.map(macrosOf)).toEqual([
      ['__NVPTX__', '__SYCL_CUDA_ARCH__=900', '__SYCL_TARGET_NVIDIA_GPU_SM_90A__'],
      ['__SPIR__', '__SPIR64__'],
    ]);
  });
});

it.each([
  ['-fsycl-tagrets=spir64', "error: unknown argument '-fsycl-tagrets=spir64'; did you mean '-fsycl-targets=spir64'?"],
  ['-fscyl', "error: unknown argument '-fscyl'; did you mean '-fsycl'?"],
  ['-fzzz', "error: unknown argument '-fzzz'"],
  ['-fsycl-targets=sprir64', "error: SYCL target is invalid: 'sprir64'; did you mean 'spir64'?"],
  ['-fsycl-targets=amdgcn', /^error: missing AMDGPU architecture/],
  ['-fsycl-targets=nvptx64 -Xs --offload-arch=sm_81', /^error: unsupported architecture 'sm_81'/],
  ['-fsycl-targets=nvptx64,spir64 -Xsycl-target-backend --offload-arch=sm_80', /^error: cannot deduce implicit triple/],
  ['-fsycl-targets=nvptx64 --offload-arch=sm_80', /^warning: the architecture 'sm_80' is ignored/],
  ['-fsycl-targets=spir64,spir64-unknown-unknown', /^warning: .* is similar to target 'spir64'/],
  ['-fno-sycl -fsycl-targets=spir64', /^error: '-fsycl-targets' must be used in conjunction with '-fsycl'/],
  ['--cuda-path=/opt/cuda', "note: '--cuda-path=/opt/cuda' has no effect here: no native toolchain is used"],
  ['-Wl,-rpath,/opt/lib', /^note: '-Wl,-rpath,\/opt\/lib' has no effect/],
  ['-Wl,--wrap=malloc', "error: the linker option '--wrap=malloc' is not supported"],
  ['-fopenmp', /^warning: '-fopenmp' is ignored/],
  ['-funsigned-char', /^error: '-funsigned-char' is not supported: it changes what the program means/],
  ['-std=c++14', /^warning: .* C\+\+17 is used/],
  ['-O9', "error: invalid optimisation level '-O9'"],
  ['-Oconstructor', "error: invalid optimisation level '-Oconstructor'"],
  ['-c b.cpp -o x.o', 'error: cannot specify -o when generating multiple output files'],
  ['-c b.o', "warning: b.o: 'linker' input unused"],
  ['&& ./a.out', /^error: '&&' needs a shell/],
  ['-I', "error: argument to '-I' is missing"],
])('has one thing to say of %j', (flags, expected) => {
  const line = `icpx -fsycl a.cpp ${flags}`;
  expect(messagesOf(line)).toEqual([typeof expected === 'string' ? expected : expect.stringMatching(expected)]);
  expect(parse(line).command === undefined).toBe(messagesOf(line)[0].startsWith('error'));
});

it.each([
  ['acpp -O1 a.cpp', 'spir64-unknown-unknown'],
  [
    'acpp --acpp-targets="omp.accelerated;cuda:sm_70,sm_80;hip:gfx90a" a.cpp',
    'native_cpu nvptx64-nvidia-cuda:sm_70 nvptx64-nvidia-cuda:sm_80 amdgcn-amd-amdhsa:gfx90a',
  ],
  ['/opt/bin/syclcc --opensycl-targets=generic a.cpp', 'spir64-unknown-unknown'],
  ['syclcc-clang --hipsycl-platform=cuda --hipsycl-gpu-arch=sm_60 a.cpp', 'nvptx64-nvidia-cuda:sm_60'],
  ['HIPSYCL_TARGETS=omp syclcc a.cpp', 'native_cpu'],
  ['dpcpp-cl.exe /EHsc /Od /DN=1 /std:c++20 a.cpp /Fe:x.exe /link /debug', 'spir64-unknown-unknown'],
])('translates %j, with a note', (line, lanes) => {
  expect(parse(line).command.targets.map(laneOf).join(' ')).toBe(lanes);
  expect(messagesOf(line)).toEqual([expect.stringMatching(/^note: .* translated to: clang\+\+ -fsycl/)]);
});

it.each(['g++ a.o -o app', 'x86_64-linux-gnu-gcc-12 a.o -o app', 'ld -m elf_x86_64 /lib/crt1.o a.o -o app'])(
  'links %j without offloading',
  (line) => {
    const { command } = parseCommand(withSycl(splitCommandLine(line)));
    expect(command).toMatchObject({ sycl: false, output: 'app' });
    expect(command.inputs.filter(({ kind }) => kind === 'file')).toMatchObject([{ name: 'a.o' }]);
  },
);

it.each([
  ['g++ -fsycl a.cpp', "g++: unrecognized command-line option '-fsycl'"],
  ['acpp --acpp-targets=cdua a.cpp', "unknown AdaptiveCpp target 'cdua'; did you mean 'cuda'?"],
  ['nvcc a.cpp', "'nvcc' commands are not understood"],
])('refuses %j', (line, message) => {
  expect(messagesOf(line)).toEqual([expect.stringContaining(`error: ${message}`)]);
});

it('needs an input', () => {
  expect(messagesOf('icpx -fsycl -lm')).toEqual(['error: no input files']);
});

it.each([
  ['-fsycl\u00a0a.cpp', 'non-breaking space: type a plain space'],
  ['-DA=1\u00a0-O2', 'is one argument; text from slides'],
  ['-fsycl\r', 'it ends in a carriage return'],
  ['\u2212O2', 'starts with a typographic dash'],
])('names what pasting has done to %j', (word, cause) => {
  expect(parseCommand([word, 'a.cpp']).diagnostics[0].message).toContain(cause);
});

it('refuses more inputs than it can plan', () => {
  expect(parseCommand(Array(MOST_INPUTS + 1).fill('a.o')).diagnostics[0].message).toContain('more than 1000 inputs');
});
