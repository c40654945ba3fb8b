import { describe, expect, it } from 'vitest';
import { EMPTY_OBJECT, fatObject } from '../../../tests/support/formats.ts';
import { fuzz, textsLike } from '../../../tests/support/fuzz.ts';
import { readObjects } from '../../formats/object-file.ts';
import { WASM_HEADER } from '../../formats/wasm-sections.ts';
import { DEFAULT_TOOLCHAIN } from '../../releases.ts';
import { memoryFiles } from '../../toolchain/files.ts';
import { parseCommand } from '../command/parse.ts';
import { prepareBuild } from '../prepare.ts';
import { buildScript } from './build-script.ts';
import { parseScript } from './parse-script.ts';

const summary = (text: string) =>
  parseScript(text)
    .commands.filter(({ kind }) => kind !== 'other')
    .map(({ kind, words, variables }) =>
      [kind, ...Object.entries(variables).map((pair) => pair.join('=')), ...words].join(' '),
    );
const said = (text: string) => parseScript(text).diagnostics.map(({ severity, message }) => `${severity}: ${message}`);

describe('a pasted text', () => {
  const COMPILE = 'clang++ -fsycl -fsycl-targets=spir64,nvptx64 a.cpp -o app';
  it.each([
    `${COMPILE} && SYCL_BE=PI_CUDA ./app 1`,
    `${COMPILE};SYCL_BE=PI_CUDA ./app 1`,
    `${COMPILE} &&\n  env SYCL_BE=PI_CUDA ./app 1 > log 2>&1`,
    `\`\`\`console\r\n$ ${COMPILE}\r\nwarning: it's odd\r\n\r\n$ export SYCL_BE=PI_CUDA\r\n$ time ./app 1\r\nx=1\r\n-1\r\n\`\`\``,
    `(base) me@box:~/src$ ${COMPILE} 2>&1 | tee log\nclang version 14.0.0\n "/opt/bin/clang-14" -cc1 -x c++ a.cpp\n(base) me@box:~/src$ SYCL_BE=PI_CUDA gdb --args ./app 1\n(base) me@box:~/src$`,
    `# ${COMPILE}\n# SYCL_BE=PI_CUDA ./app 1`,
    `#!/bin/sh\n# clang++ old.cpp\nsource /opt/intel/setvars.sh\ncd build\n${COMPILE}\nSYCL_BE="PI_CUDA" ./app 1 || echo failed`,
    '$ clang++ -fsycl \\\n>   -fsycl-targets=spir64,nvptx64 a.cpp \\\n\n -o app\n$ SYCL_BE=PI_CUDA ./app 1',
    '$ clang++ -fsycl\n-fsycl-targets=spir64,\nnvptx64\na.cpp -o\napp\n$ SYCL_BE=PI_CUDA ./app 1',
    `$ make\n${COMPILE}\nmake: Leaving directory '/x'\n$\u00a0SYCL_BE=PI_CUDA\u00a0./app 1`,
    `$ ninja -v\n[2/2] : && cd /x && ${COMPILE} && :\n$ setenv SYCL_BE PI_CUDA\n$ ./app 1`,
    `I built it with:\n\`${COMPILE}\`\nand it's run by\n> SYCL_BE=PI_CUDA ./app 1`,
    `\u001b[32mme@box\u001b[0m:~$ ${COMPILE}\n/usr/bin/ld: warning: a.o\nme@box:~$SYCL_BE=PI_CUDA ./app 1`,
    `\`\`\`\`sh title="x"\n${COMPILE.replaceAll(' -', ' \\ -')}\nSYCL_BE=PI_CUDA ./app 1\`\`\``,
    `PS C:\\my app> ${COMPILE}\nPS C:\\my app> $env:SYCL_BE = "PI_CUDA"\nPS C:\\my app> .\\app 1`,
    `PS> ${COMPILE}; $Env:SYCL_BE='PI_CUDA'; .\\app 1`,
    `C:\\app>${COMPILE.replace(' a.cpp', ' ^\r\nMore? a.cpp')}\r\n\r\nC:\\app>set SYCL_BE=PI_CUDA\r\n\r\nC:\\app>.\\app 1`,
    `c:\\app>${COMPILE} && set "SYCL_BE=PI_CUDA" && .\\app 1`,
    ...[
      '➜  app git:(main) ✗ ',
      '➜  app ',
      'me@box ~/app (main)> ',
      'me@box:~/my app (main)$ ',
      'box:app me$ ',
      'Singularity> ',
      '[12:01:33] (base) (venv) [me@box app]# ',
      '┌──(me㉿box)-[~/app]\n└─$ ',
      'In [1]: !',
      'PS /home/me> ',
    ].map((prompt) => `${prompt}${COMPILE}\nWrote ./log\n${prompt}export SYCL_BE=PI_CUDA\n${prompt}./app 1`),
    ...['RUN ', '- run: ', ' 1042  ', '1. ', '// ', '2025-01-02T10:11:12.1234567Z ', 'Build it with: '].map(
      (leadIn) => `${leadIn}${COMPILE}\nSYCL_BE=PI_CUDA ./app 1`,
    ),
    `* Type \`${COMPILE}\`, and then:\nSYCL_BE=PI_CUDA ./app 1`,
  ])('%j is a build and a run', (text) => {
    expect(summary(text)).toEqual([`compile ${COMPILE}`, 'run SYCL_BE=PI_CUDA ./app 1']);
    expect(said(text).filter((message) => !message.startsWith('note'))).toEqual([]);
  });

  it('classes each command', () => {
    const text = '/opt/x/bin/icpx -c a.cpp\nllvm-ar-17 rcs liba.a a.o\nclang++-17 -L. -la\n$CXX a.o\n./a.out\nsycl-ls';
    expect(parseScript(text).commands.map(({ kind, line }) => `${line} ${kind}`)).toEqual([
      '1 compile',
      '2 archive',
      '3 link',
      '4 link',
      '5 run',
      '6 other',
    ]);
  });

  it('expands the variables that it has set, and no others', () => {
    const [{ words }] = parseScript(`CXX=icpx; F="-fsycl -O1"; $CXX \${F} "-DA=$F" '-DB=$F' -I$HOME a.cpp`).commands;
    expect(words).toEqual(['icpx', '-fsycl', '-O1', '-DA=-fsycl -O1', '-DB=$F', '-I$HOME', 'a.cpp']);
  });

  it.each([
    ['cd build', "note: 'cd build' is left out: it is not needed here"],
    ['icxp -fsycl a.cpp', /^note: line 1 \('icxp -fsycl a.cpp'\) is left out: .*did you mean 'icpx'\?$/],
    ['icpx "a.cpp', 'error: this quote is never closed: "a.cpp'],
    [`A=xx${'\nA=$A$A'.repeat(40)}`, 'error: the variable A grows too long'],
    ['x\n'.repeat(20000), /^error: the commands have more than .* 20000 lines$/],
    ['icpx a.cpp\n'.repeat(501), 'error: there are more than 500 commands'],
  ])('says what it makes of text %#', (text, expected) => {
    expect(said(text)).toEqual([typeof expected === 'string' ? expected : expect.stringMatching(expected)]);
  });

  it.each([
    [`icpx 'mon été.cpp' -o "l’été 1" && ./"l’été 1"`, ['compile icpx mon été.cpp -o l’été 1', 'run ./l’été 1']],
    ['icpx "main (1).cpp"\nbuild/élève', ['compile icpx main (1).cpp', 'run build/élève']],
    [`./a.out '<b>' ">5" \\& > log`, ['run ./a.out <b> >5 &']],
    [
      String.raw`& "C:\Program Files (x86)\bin\icpx.exe" .\a.cpp C:\b.cpp -I..\inc -I"C:\x y" -DA=\n -DB="a\n" c\_d.cpp`,
      [
        String.raw`compile C:/Program Files (x86)/bin/icpx.exe ./a.cpp C:/b.cpp -I../inc -IC:/x y -DA=n -DB=a\n c_d.cpp`,
      ],
    ],
    ['icpx -fsycl-targets=nvptx64-nvidia-\ncuda a.cpp', ['compile icpx -fsycl-targets=nvptx64-nvidia-cuda a.cpp']],
    ['echo icpx -fsycl a.cpp\n#icpx b.cpp\nicpx: error: a.cpp', []],
    ['icpx a.CXX b.dp.cpp c.cc', ['compile icpx a.CXX b.dp.cpp c.cc']],
  ])('takes the names in %j', (text, commands) => expect(summary(text)).toEqual(commands));
});

describe('a wrapped command', () => {
  const COMMAND =
    '/opt/bin/icpx -fsycl -fsycl-targets=spir64_gen,nvptx64-nvidia-cuda -Xsycl-target-backend=spir64_gen "-device pvc" -DSIZE=1024 -isystem include -std=c++20 -Wall main.cpp -O2 src/kernels.cpp -o application';
  const RUN = '$ ./application 1';
  const clean = summary(`$ ${COMMAND}\n${RUN}`);
  const atSpaces = (width: number, joint: string) =>
    `$ ${COMMAND}`.replace(new RegExp(`(?=.{${width + 1}})(.{1,${width}}) `, 'g'), `$1${joint}`);
  const isExplained = (text: string) =>
    said(text).some((message) => !message.startsWith('note')) ||
    !parseCommand(parseScript(text).commands[0].words).command;

  it.each(['\n', '\r\n  ', '\n> '])('is whole when mail has put %j for spaces', (joint) => {
    for (let width = 61; width < 130; width++)
      expect(summary(`${atSpaces(width, joint)}\n${RUN}`), `${width}`).toEqual(clean);
  });

  it.each([' ^\r\n', ' `\r\n>> '])('is whole with the continuation %j', (joint) => {
    expect(summary(`${atSpaces(72, joint)}\n${RUN}`)).toEqual(clean);
  });

  it('is whole in a quotation', () => {
    expect(summary(`${atSpaces(72, '\n')}\n${RUN}\n1`.replace(/^/gm, '>> '))).toEqual(clean);
  });

  it.each([80, 97, 120])('is whole wherever a terminal of %i columns cuts it', (width) => {
    const cut = (prompt: string) =>
      `${`${prompt}$ ${COMMAND}`.match(new RegExp(`.{1,${width}}`, 'g')).join('\n')}\n${RUN}`;
    const texts = Array.from({ length: 60 }, (_, length) => cut(`me@box:~/${'d'.repeat(length)}`));
    expect(texts.filter((text) => summary(text).join() !== clean.join())).toEqual([]);
  });

  it('is whole, or gets a message, wherever else it is cut', () => {
    const plain = COMMAND.replace(/ -Xs.*" -DSIZE=1024/, '');
    const cuts = Array.from(plain.slice(30), (_, at) => `$ ${plain.slice(0, at + 30)}\n${plain.slice(at + 30)}`);
    const silent = cuts.filter((text) => summary(text).join() !== `compile ${plain}` && !isExplained(text));
    expect(silent).toEqual([]);
  });

  it.each(['-DA="b c"', '$FLAGS', `'b c.cpp'`, '-o app', '-Iinclude'])('keeps %s apart from the next line', (last) => {
    for (const next of ['a.cpp', '-funknown'])
      expect(summary(`icpx ${last}\n${next}`)).toEqual(summary(`icpx ${last} ${next}`));
  });

  it('takes in no output', () => {
    for (const output of [
      'Hello',
      '42',
      'clang version 14',
      'a.cpp:1:2: warning: x',
      'In file included from a.cpp:1:',
    ]) {
      const line = '$ icpx -fsycl a.cpp && ./a.out';
      const text = `${line.replace(' ', ' '.repeat(81 - line.length))}\n${output}`;
      expect([...summary(text), ...said(text)]).toEqual(['compile icpx -fsycl a.cpp', 'run ./a.out']);
    }
  });
});

it('any text ends in plans or messages', async () => {
  const samples = [
    'me@box:~$ export A="-O1 $B"\n$ icpx -fsycl ${A} -Iinc -DN=1 -std=c++20 -c a.cpp -o a.o 2>&1 | tee log\n',
    '```sh\n> clang++ -fsycl -fsycl-targets=nvptx64-nvidia-cuda,spir64_gen,amd_gpu_gfx90a \\\n a.cpp b.o -L. -la\n```\n',
    `icpx -fsycl -fsycl-targets=spir64_gen -Xsycl-target-backend=spir64_gen '-device pvc' a.cpp -ccc-print-phases\n`,
    'dpcpp --offload-new-driver --offload-arch=sm_80 -Wl,--whole-archive -x c++ a.cpp -### && env X=1 ./a.out < in\n',
    'acpp --acpp-targets="omp;cuda:sm_70" a.cpp\nicx-cl /EHsc /Fea -fsycl a.cpp\nld -m x a.o\nar rcs liba.a a.o\n',
  ];
  const files = memoryFiles(Object.entries({ 'a.cpp': '', 'b.o': fatObject('wgsl') }));
  await fuzz('command lines', textsLike(samples), { runs: 1000 }, (text) => {
    for (const { words } of parseScript(text).commands) {
      const { plan, diagnostics } = prepareBuild(words, files, { toolchain: DEFAULT_TOOLCHAIN, check: false });
      expect(plan === undefined).toBe(diagnostics.some(({ severity }) => severity === 'error'));
    }
  });
});

describe('building a script', () => {
  /** Writes what the command asks for, without a compiler. */
  const driver = {
    build(args, files) {
      const { command } = parseCommand(args);
      const succeeded = command.inputs.every(({ name }) => files.read(`/project/${name}`));
      const executable = succeeded && command.goal === 'executable' ? (command.output ?? 'a.out') : undefined;
      const objects = command.inputs.map(({ name }) => [name.replace('.cpp', '.o'), fatObject(name)]);
      const outputs = new Map(executable ? [[executable, WASM_HEADER]] : objects);
      return Promise.resolve({ succeeded, executable, outputs, diagnostics: [], log: '', graph: [], ms: 0 });
    },
  };
  const files = memoryFiles(
    Object.entries({ 'a.cpp': '', 'a-source-with-a-long-name.cpp': '', 'in.txt': '7', 'old.o': EMPTY_OBJECT }),
  );
  const build = (text: string) => buildScript(driver, text, files);

  it('passes files from each command to the next', async () => {
    const { builds, outputs, program } = await build(
      'icpx -c *.cpp\nar rcs libx.a a*.o\nar -r libx.a a.o old.o\nicpx libx.a -o app\nexport A=1\nB=2 ./app x < in.txt',
    );
    expect(builds.map(({ command }) => command)).toEqual([
      'icpx -c a-source-with-a-long-name.cpp a.cpp',
      'icpx libx.a -o app',
    ]);
    expect(readObjects(outputs.get('libx.a'), 'x').map(({ name }) => name)).toEqual([
      'x(a-source-with-a-long-name.o)',
      'x(a.o)',
      'x(old.o)',
    ]);
    expect(program).toMatchObject({
      name: './app',
      args: ['x'],
      environment: { A: '1', B: '2' },
      input: Uint8Array.of(55),
    });
  });

  it("gives a lone link's assignments to its program, and finds files under another machine's folders", async () => {
    const { program, log } = await build('A=1 icpx /home/me/a.cpp');
    expect(program).toMatchObject({ name: 'a.out', environment: { A: '1' } });
    expect(log).toContain("there is no '/home/me/a.cpp', so 'a.cpp' is taken for it");
  });

  it.each(['icpx a.cpp; .\\a.exe 1', 'icpx a.cpp -o app; app.exe 1', 'icpx C:\\x\\a.cpp -o app.exe; .\\app 1'])(
    'finds the program of %j by its name on Windows',
    async (text) => expect((await build(text)).program).toMatchObject({ args: ['1'] }),
  );

  it.each([
    ['icpx gone.cpp\nicpx a.cpp', 1, ''],
    ['icpx a.cpp -o app && ./a.out', 1, "./a.out: No such file or directory; the program that was linked is 'app'"],
    ['ar rcs libx.a gone.o\nicpx a.cpp', 0, 'ar: gone.o: No such file or directory'],
    ['ar x libx.a', 0, "'ar x' is not supported"],
    ['make', 0, 'there is no compiler command'],
  ])('stops at the failure in %j', async (text, buildCount, message) => {
    const { succeeded, builds, program, log } = await build(text);
    expect([succeeded, builds.length, program]).toEqual([false, buildCount, undefined]);
    expect(log).toContain(message);
  });
});
