import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import * as v from 'valibot';
import { fuzz, textsLike } from '../../../tests/support/fuzz.ts';
import { STOCK_MACHINES } from '../../lab/machines.ts';
import { ProjectSchema } from '../../project/schema.ts';
import { assemble } from './assemble.ts';
import { proposeMachine } from './propose.ts';
import { MOST_REPORT_CHARACTERS, MOST_REPORT_LINES, readReport } from './read-report.ts';

const stockFile = (name: string) => readFileSync(`app/reports/stock/${name}.cpp`, 'utf8');
const STOCK = { sum: stockFile('sum'), memmove: stockFile('memmove'), part: stockFile('part') };
const REPORTS = Object.fromEntries(
  readdirSync('tests/cases/reports').map((name) => [name, readFileSync(`tests/cases/reports/${name}`, 'utf8')]),
);
const CODE = '#include <sycl/sycl.hpp>\n\nint main() {\n  sycl::queue q; // }\n}\n';
const fenced = (text: string, info = '') => `\`\`\`${info}\n${text.trimEnd()}\n\`\`\`\n`;
const indented = (text: string, margin: string) => text.replace(/^(?=.|\n)/gm, margin);

function setUp(text: string) {
  const reading = readReport(text);
  const { files, command, notes } = assemble(
    reading.programs[reading.chosenProgram]!,
    reading.attempts[reading.chosenAttempt]!,
    STOCK,
  );
  return {
    reading,
    files: Object.fromEntries(files.map((file) => [file.name, file.text])),
    commands: command.split('\n'),
    notes: [...notes, ...reading.notes],
    toolchain: reading.toolchain.value,
    machine: proposeMachine(reading.listing, reading.sightings, command).value,
  };
}

describe('code', () => {
  test.each(
    Object.entries({
      fenced: `Text\n${fenced(CODE, 'c++')}More.`,
      'fenced in a list': `1. Save:\n${indented(fenced(CODE), '   ')}`,
      'fenced with glued marks': `See this: \`\`\`\n${CODE.trimEnd()}\`\`\`\nMore.`,
      'in a fence that is never closed': `\`\`\`cpp\n${CODE}`,
      indented: `Text:\n\n${indented(CODE, '    ')}\nMore text.`,
      bare: `Here it is\n${CODE}It crashes (always).\nThanks`,
      quoted: indented(fenced(CODE), '> '),
      'in HTML': `<details><summary>Code</summary>\n<pre><code>${CODE.replaceAll('<', '&lt;')}</code></pre></details>`,
      'with CRLF and hard spaces': fenced(CODE).replaceAll('\n', '\r\n').replaceAll('  ', '\u00a0 '),
      'before its output': fenced(`${CODE}\nSegmentation fault`, 'cpp'),
      'after a diagnostic that quotes it': `a.cpp:1:10: fatal error: not found\n#include <x.h>\n         ^~~~~\n\nThe code:\n${CODE}`,
    }),
  )('%s', (_, text) => expect(setUp(text).files).toEqual({ 'main.cpp': CODE }));

  const header = 'int f();\n';
  const main = '#include "f.h"\nint main() { return f(); }\n';
  const helper = 'int f() {\n  return 0;\n}\n';
  const pieces = Object.entries({ 'f.h': header, 'run.cpp': main, 'f.cpp': helper });
  test.each(
    Object.entries({
      cat: fenced(
        `${pieces.map(([name, text]) => `me@box:~/x$ cat ${name}\n${text}`).join('')}$ icpx -fsycl run.cpp f.cpp`,
      ),
      'a here-document': pieces.map(([name, text]) => `cat > ${name} <<'EOF'\n${text}EOF\n`).join(''),
      'a heading': pieces.map(([name, text]) => `### ${name}\n\n${fenced(text)}`).join(''),
      'a sentence': pieces.map(([name, text]) => `Then \`${name}\` is:\n${fenced(text, 'cpp')}`).join(''),
      'the fence': pieces.map(([name, text]) => fenced(text, `cpp title="${name}"`)).join(''),
    }),
  )('files named by %s', (_, text) => {
    const { files, commands } = setUp(text);
    expect(files).toEqual(Object.fromEntries(pieces));
    expect(commands).toEqual([expect.stringMatching(/ -fsycl run.cpp f.cpp$/)]);
  });

  test('files named by comments in one block', () => {
    const named = pieces.map(([name, text]) => [name, `// ${name}\n${text}`]);
    expect(setUp(fenced(named.map(([, text]) => text).join('\n'))).files).toEqual(Object.fromEntries(named));
  });

  test('unnamed files take the names that the command and the includes use', () => {
    const guarded = `#pragma once\n${header}`;
    const { files } = setUp(
      `${fenced(guarded)}${fenced(`#include "f.h"\n${helper}`)}${fenced(main)}\`icpx -fsycl lib.cpp test.cpp\``,
    );
    expect(files).toEqual({ 'f.h': guarded, 'lib.cpp': `#include "f.h"\n${helper}`, 'test.cpp': main });
  });

  test('of several programs, the one that the failing command names is proposed', () => {
    const { reading, files } = setUp(
      `good.cpp:\n${CODE}\nbad.cpp:\n${CODE}// bad\n\n$ icpx -fsycl good.cpp\n$ icpx -fsycl bad.cpp\nerror: no`,
    );
    expect(reading.programs.map(({ title }) => title.split(' ')[0])).toEqual(['good.cpp', 'bad.cpp', 'Stock', 'Stock']);
    expect(Object.keys(files)).toEqual(['bad.cpp']);
  });

  test('stock code suits a command with several sources', () => {
    const { files } = setUp('$ clang++ -fsycl /w/one.cc /w/main.cc /w/two.cc');
    expect(Object.keys(files)).toEqual(['main.cc', 'one.cc', 'two.cc']);
    expect(files['main.cc']).toMatch(/part_1\(queue\)[^]*part_2\(queue\)/);
    expect(files['two.cc']).toContain('int part_2(');
  });
});

describe('commands', () => {
  test.each([
    ['I built it with icpx -fsycl -O1 a.cpp -o app and then it hangs.', ['icpx -fsycl -O1 a.cpp -o app']],
    ['Run `dpcpp a.cpp`, then `SYCL_BE=PI_CUDA ./a.out 3`.', ['dpcpp a.cpp', 'SYCL_BE=PI_CUDA ./a.out 3']],
    [
      '[12:01]box$ /opt/bin/clang++-15 -fsycl\n  -O2 a.cpp\n[12:02]box$ X=1 ./a.out',
      ['clang++ -fsycl -O2 a.cpp', 'X=1 ./a.out'],
    ],
    [
      '$ export PATH=/x:$PATH\n$ export SYCL_DEVICE_FILTER=cuda\n$ icpx -fsycl a.cpp && ./a.out',
      ['icpx -fsycl a.cpp', 'SYCL_DEVICE_FILTER=cuda ./a.out'],
    ],
    [
      'Only with ONEAPI_DEVICE_SELECTOR=opencl:*.\n$ icpx -fsycl a.cpp',
      ['icpx -fsycl a.cpp', "ONEAPI_DEVICE_SELECTOR='opencl:*' ./a.out"],
    ],
    [
      'clang++ fails with -O2.\nicpx -fsycl a.cpp -o a is fine.\n./a 1\n./tools/compare x y',
      ['icpx -fsycl a.cpp -o a', './a 1'],
    ],
    ['It fails with `-fsycl-targets=spir64_gen`.', ['clang++ -fsycl -fsycl-targets=spir64_gen main.cpp']],
    ['icpx -fsycl -c a.cpp b.cpp', ['icpx -fsycl -c a.cpp', 'icpx -fsycl -c b.cpp', 'icpx -fsycl a.o b.o']],
    ['CXX = icpx\nCXXFLAGS = -fsycl\napp: a.cpp\n\t$(CXX) $(CXXFLAGS) -o $@ $^', ['icpx -fsycl a.cpp -o app']],
    [
      '[1/4] /bin/icpx -fsycl -MD -MF k.d -o CMakeFiles/k.dir/k.cpp.o -c /s/k.cpp\n[2/4] : && /bin/ar qc lib/libk.a CMakeFiles/k.dir/k.cpp.o && :\nFAILED: app\n: && /bin/icpx -fsycl -qmkl CMakeFiles/app.dir/main.cpp.o -o bin/app lib/libk.a && :',
      [
        'icpx -fsycl -c main.cpp -o main.cpp.o',
        'icpx -fsycl -c k.cpp -o k.cpp.o',
        'ar rcs libk.a k.cpp.o',
        'icpx -fsycl main.cpp.o libk.a -o app',
      ],
    ],
    [
      'cd /b/x && icpx -fsycl -c /s/x/k.cpp -o k.o\ncd /b/y && icpx -fsycl -c /s/y/k.cpp -o k.o\ncd /b && icpx -fsycl x/k.o y/k.o',
      ['icpx -fsycl -c k.cpp -o k.o', 'icpx -fsycl -c 2-k.cpp -o 2-k.o', 'icpx -fsycl k.o 2-k.o'],
    ],
    [
      `// RUN: %clangxx -fsycl \\\n// RUN:   %s -o %t.out\n// RUN: %GPU_RUN_PLACEHOLDER %t.out | FileCheck %s\n${CODE}`,
      ['clang++ -fsycl test.cpp -o test.cpp.tmp.out', 'SYCL_DEVICE_TYPE=GPU ./test.cpp.tmp.out'],
    ],
    [
      `On CUDA:\n// RUN: %{build} -o %t.out %if cuda %{ -DC %} %else %{ -DE %}\n// RUN: %{run} %t.out\n${CODE}`,
      ['clang++ -fsycl -fsycl-targets=nvptx64-nvidia-cuda test.cpp -DC -o test.cpp.tmp.out', './test.cpp.tmp.out'],
    ],
    [
      '2024-05-01T10:00:00.1Z # executed command: /w/clang++ -fsycl /w/a.cpp -o /w/Output/a.tmp\n# executed command: env ONEAPI_DEVICE_SELECTOR=hip:gpu /w/Output/a.tmp',
      ['clang++ -fsycl a.cpp -o a.tmp', 'ONEAPI_DEVICE_SELECTOR=hip:gpu ./a.tmp'],
    ],
    [
      `project(p)\nadd_executable(p p.cpp)\ntarget_compile_definitions(p PRIVATE N=\${N})\n\nThen cmake -B build -DN=4`,
      ['icpx -fsycl -DN=4 -c p.cpp -o p.o', 'icpx -fsycl p.o -o p'],
    ],
  ])('%j', (text, commands) => expect(setUp(text).commands).toEqual(commands));

  test('a flag that cannot be used is named', () => {
    expect(setUp('icpx -fsycl -fintelfpga a.cpp').notes).toEqual([expect.stringMatching(/^-fintelfpga is left out/)]);
  });
});

describe('proposals', () => {
  test.each([
    ['target-order-build.md', { release: 'dpcpp-2021.09' }, /=nvptx.*,spir64_x86_64.* seven.dp.cpp$/, /CUDA 11.3/],
    [
      'target-order-image.md',
      { release: 'dpcpp-2020.02', fixes: ['selector-ignores-backend'] },
      /=spir64.*\nSYCL_BE=PI_CUDA /,
      /A100/,
    ],
    [
      'cuda-through-opencl.md',
      { release: 'dpcpp-2020.02' },
      /count.cpp -o count\nSYCL_BE=PI_CUDA .\/count$/,
      /^Platform #0[^]*GTX 1080\n$/,
    ],
    ['memmove-link.md', { release: 'dpcpp-2020.02' }, /-c repro.cpp\n.* repro.o -o repro$/, /^$/],
    [
      'temporary-file.md',
      { release: 'dpcpp-2022.09', faults: ['tmp-foreign-leftovers'] },
      /main.cpp.o solver.cpp.o -o demo$/,
      /A100/,
    ],
  ])('%s', (name, toolchain, command, machine) => {
    const found = setUp(REPORTS[name]!);
    expect(found.toolchain).toEqual({ fixes: [], defects: [], faults: [], ...toolchain });
    expect(found.commands.join('\n')).toMatch(command);
    expect(found.machine).toMatch(machine);
    // Copying from the rendered page loses the fences.
    expect(setUp(REPORTS[name]!.replace(/^ *```.*\n/gm, ''))).toMatchObject({
      commands: found.commands,
      files: found.files,
    });
  });

  test.each([
    ['clang version 11.0.0 (git)', 'dpcpp-2020.02'],
    ['sycl-nightly/20211105', 'dpcpp-2021.10'],
    ['commented on Apr 27, 2021', 'dpcpp-2021.09'],
    ['Intel(R) oneAPI DPC++/C++ Compiler 2022.2.0 (2022.2.0.20220730)', 'dpcpp-2022.09'],
    ['oneAPI 2025.1, first seen 2021-03-04', 'dpcpp-2025.3'],
    ['Kernel sets are not disjoint, with clang-13', 'dpcpp-2021.10'],
    ['[opencl:cpu:1] Intel(R) OpenCL, CPU 3.0 [2021.11.3.0]', 'dpcpp-2025.3'],
  ])('%j is %s', (text, release) => expect(setUp(text).toolchain.release).toBe(release));

  test('an old error from a new compiler is a defect of that compiler', () => {
    expect(setUp('clang version 21.0.0\nKernel sets are not disjoint').toolchain).toMatchObject({
      release: 'dpcpp-2025.3',
      defects: ['kernel-sets'],
    });
  });

  test('an error alone gets a program, a command and a machine that show it', () => {
    const image = setUp('Online compilation is not supported in this context');
    expect(image.commands).toEqual([
      'clang++ -fsycl -fsycl-targets=spir64,nvptx64-nvidia-cuda main.cpp',
      'SYCL_BE=PI_CUDA ./a.out',
    ]);
    expect(image.machine).toBe(STOCK_MACHINES['cpu-and-cuda'].listing);
    expect(setUp('LLVM ERROR: llvm.memmove of non-constant length not supported').files['main.cpp']).toContain(
      'std::memmove',
    );
    expect(setUp('IO failure on output stream: No space left on device').toolchain.faults).toEqual(['tmp-full']);
  });

  test('of several SM versions, the order that starts too new is proposed', () => {
    const found = setUp(
      '`icpx -fsycl -fsycl-targets=nvidia_gpu_sm_61,nvidia_gpu_sm_70 a.cpp`\n`icpx -fsycl -fsycl-targets=nvidia_gpu_sm_70,nvidia_gpu_sm_61 a.cpp`\n\nCUDA_ERROR_NO_BINARY_FOR_GPU',
    );
    expect([found.toolchain.defects, found.commands[0], found.machine]).toEqual([
      ['first-sm'],
      expect.stringContaining('=nvidia_gpu_sm_70'),
      expect.stringContaining('GTX 1080'),
    ]);
  });
});

describe('any text', () => {
  const expectProjects = (text: string) => {
    const { programs, attempts } = readReport(text);
    for (const program of programs.slice(-3)) {
      const { files, command } = assemble(program, attempts.at(-1)!, STOCK);
      v.parse(ProjectSchema, { files, command });
    }
    expect(attempts.length).toBeGreaterThan(0);
  };

  test('whatever is done to real reports, they give a project', async () => {
    await fuzz('bug reports', textsLike(Object.values(REPORTS)), { runs: 200 }, expectProjects);
  });

  test.each([
    '`',
    ' ',
    '\n',
    '{\n',
    `${' '.repeat(50)}\n`,
    '// a\n',
    '#include <a>\nx y z.\n',
    'a.cpp ',
    'A=1 ',
    '-D',
    '/a',
    '```\n',
    '$ cat a.h\n',
    'icpx -fsycl a.o\n',
    'int main() {}\nText.\n',
    '[cuda:0] GPU : x\n',
    'set(a\n',
    '"',
  ])('the longest run of %j is read', (piece) =>
    expectProjects(
      `clang++ -fsycl ${piece.repeat(Math.min((MOST_REPORT_CHARACTERS - 20) / piece.length, (MOST_REPORT_LINES - 1) / (piece.split('\n').length - 1)))}`,
    ),
  );

  test('a longer one is refused', () => {
    expect(() => readReport('x'.repeat(MOST_REPORT_CHARACTERS + 1))).toThrow('paste the part around the failure');
  });
});
