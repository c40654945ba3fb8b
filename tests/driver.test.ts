import { beforeAll, describe, expect, it } from 'vitest';
import { Driver } from '../engine/driver/build.ts';
import { loadInspector } from '../engine/inspect/inspect-bytes.ts';
import { listImages } from '../engine/inspect/list-images.ts';
import type { BuildResult } from '../engine/driver/result.ts';
import { buildScript } from '../engine/driver/script/build-script.ts';
import { splitCommandLine } from '../engine/driver/split-command.ts';
import { decodeText } from '../engine/formats/bytes.ts';
import { readExecutable } from '../engine/formats/executable.ts';
import { DEFAULT_TOOLCHAIN, RELEASE_NAMES } from '../engine/releases.ts';
import { memoryFiles } from '../engine/toolchain/files.ts';
import { archiveOf } from './support/formats.ts';
import { casesIn, executableOf, run, sharedToolchain } from './support/programs.ts';

const inspectBytes = await loadInspector();

const disk = new Map<string, string | Uint8Array>();
let driver: Driver;
/** The arguments of each run of clang or wasm-ld in the last build. */
let toolRuns: string[][];
let sabotage: ((args: string[]) => object | undefined) | undefined;

beforeAll(async () => {
  const toolchain = await sharedToolchain();
  const run = async (args, inputs) => (toolRuns.push(args), sabotage?.(args) ?? toolchain.run(args, inputs));
  const get = (_, name) => (name === 'run' ? run : (toolchain[name]?.bind?.(toolchain) ?? toolchain[name]));
  driver = new Driver(new Proxy(toolchain, { get }));
});

async function cc(line: string, files: Record<string, string | Uint8Array> = {}, choice = {}) {
  for (const [name, content] of Object.entries(files)) disk.set(name, content);
  toolRuns = [];
  const built = await driver.build(splitCommandLine(line), memoryFiles(disk), {
    toolchain: { ...DEFAULT_TOOLCHAIN, ...choice },
  });
  for (const [name, bytes] of built.outputs) disk.set(name, bytes);
  return built;
}

const frontEndPasses = () => toolRuns.filter((args) => args.includes('-disable-llvm-passes')).length;
const statusesOf = ({ graph }: BuildResult, kind: string) =>
  graph.filter((node) => node.kind === kind).map(({ status }) => status);
const imagesOf = (built: BuildResult) =>
  listImages(inspectBytes(executableOf(built), 'a.out')).map(
    ({ target, format, kernels }) => `${target} ${format} ${kernels}`,
  );
const outputOf = async (built: BuildResult) => (await run(built)).stdout;

const program = (kernel: string, host = '"%d\\n"') => `#include <sycl/sycl.hpp>
#include "value.hpp"
int main() {
  sycl::queue q;
  int *p = sycl::malloc_shared<int>(1, q);
  q.single_task<class A>([=] { *p = ${kernel}; }).wait();
  std::printf(${host}, *p);
}
`;

describe('the cache', () => {
  const line = 'icpx -fsycl -Inear -Ifar main.cpp';
  const header = (value: number) => `#warning look\nconstexpr int value = ${value};\n`;

  it('serves a repeated build whole, and repeats its warnings', async () => {
    const first = await cc(line, { 'main.cpp': program('+value'), 'far/value.hpp': header(1) });
    expect(statusesOf(first, 'compiler')).toEqual(['ran', 'shared']);
    expect(first.diagnostics).toMatchObject([{ severity: 'warning', message: expect.stringContaining('look') }]);
    const second = await cc(line);
    expect(toolRuns).toEqual([]);
    expect(second.graph.filter(({ status, kind }) => status === 'cached' && kind === 'compiler')).toHaveLength(1);
    expect(second).toMatchObject({ log: first.log, diagnostics: first.diagnostics });
    expect(await outputOf(second)).toBe('1\n');
  });

  it('runs no tool for other targets, in any order', async () => {
    const built = await cc(`${line} -fsycl-targets=wgsl,amd_gpu_gfx90a,native_cpu,spir64_x86_64`);
    expect(toolRuns).toEqual([]);
    expect(imagesOf(built)).toEqual([
      expect.stringMatching(/^wgsl wgsl _ZTSZ.*1A$/),
      expect.stringMatching(/^amdgcn none /),
      expect.stringMatching(/^native_cpu wasm /),
      expect.stringMatching(/^spir64_x86_64 spirv /),
    ]);
    expect(built.log).toContain("no code is generated for 'amdgcn-amd-amdhsa:gfx90a'");
    expect(statusesOf(built, 'backend-compiler')).toEqual(['modelled']);
    expect(await outputOf(built)).toBe('1\n');
    expect((await run(built, 'webgpu')).launches).toMatchObject([{ image: 'wgsl' }]);
  });

  it('runs no tool for any release, and keeps the images in the order of the targets', async () => {
    for (const release of RELEASE_NAMES) {
      for (const targets of ['spir64,nvptx64,spir64_gen', 'nvptx64,spir64_gen,spir64', 'spir64_gen,spir64,nvptx64']) {
        const choice = { release, fixes: release === 'dpcpp-2021.09' ? ['toolchain-front'] : [] };
        const built = await cc(`${line} -fsycl-targets=${targets}`, {}, choice);
        const { images, toolchain } = readExecutable(executableOf(built));
        expect([toolRuns, statusesOf(built, 'sycl-post-link').includes('ran')]).toEqual([[], false]);
        expect(toolchain).toMatchObject(choice);
        const entryCount = (target: string) => (release === 'dpcpp-2021.10' && target !== 'nvptx64' ? 2 : 1);
        expect(images.map(({ target, entries }) => [target, entries.length])).toEqual(
          targets.split(',').map((target) => [target, entryCount(target)]),
        );
      }
    }
  });

  it('keeps the device half when only host code changes, and the other way round', async () => {
    const hostEdit = await cc(line, { 'main.cpp': program('+value', '"%d!\\n"') });
    expect([statusesOf(hostEdit, 'backend'), statusesOf(hostEdit, 'sycl-post-link')]).toEqual([['ran'], ['cached']]);
    const deviceEdit = await cc(line, { 'main.cpp': program('-value', '"%d!\\n"') });
    expect([statusesOf(deviceEdit, 'backend'), statusesOf(deviceEdit, 'sycl-post-link')]).toEqual([
      ['cached'],
      ['ran'],
    ]);
    expect(await outputOf(deviceEdit)).toBe('-1!\n');
  });

  it('notices a changed header, and a new one that hides it', async () => {
    expect(await outputOf(await cc(line, { 'far/value.hpp': header(2) }))).toBe('-2!\n');
    expect(await outputOf(await cc(line, { 'near/value.hpp': header(3) }))).toBe('-3!\n');
  });
});

it('gives a target a pass of its own only when the source can tell it from the others', async () => {
  const files = {
    'macro.cpp': program('value'),
    'value.hpp': '#ifdef __SPIR__\n#define value 5\n#else\n#define value 6\n#endif\n',
  };
  const spirFirst = await cc('-fsycl -fsycl-targets=spir64,spir64_x86_64,native_cpu macro.cpp', files);
  expect(statusesOf(spirFirst, 'compiler').sort()).toEqual(['ran', 'ran', 'shared', 'shared']);
  expect(await outputOf(await cc('-fsycl -fsycl-targets=spir64 macro.cpp'))).toBe('5\n');
  expect(await outputOf(await cc('-fsycl -fsycl-targets=native_cpu macro.cpp'))).toBe('6\n');
  expect(frontEndPasses()).toBe(0);
});

describe('separate compilation', () => {
  const launch = (name: string, value: string) =>
    `sycl::queue q; int *p = sycl::malloc_shared<int>(1, q); q.single_task<${name}>([=] { *p = ${value}; }).wait();`;
  const sycl = '#include <sycl/sycl.hpp>\n';
  const sources = {
    'app.cpp': `${sycl}SYCL_EXTERNAL int twice(int); int used(); extern "C" int from_c(); class A; class B;
      int a() { ${launch('A', 'twice(4)')} return *p; }
      int main() { ${launch('B', '1')} std::printf("%d %d %d %d\\n", a(), *p, used(), from_c()); }`,
    'twice.cpp': `${sycl}SYCL_EXTERNAL int twice(int x) { return 2 * x; }`,
    'used.cpp': `${sycl}class U; int used() { ${launch('U', '9')} return *p; }`,
    'unused.cpp': `${sycl}class N; SYCL_EXTERNAL int nowhere(); int unused() { ${launch('N', 'nowhere()')} return *p; }`,
    'c.c': "int from_c(void) { int class = sizeof 'a'; return class; }",
  };
  const expected = '8 1 9 4\n';
  const kernelsOf = (built: BuildResult) =>
    listImages(inspectBytes(executableOf(built), 'a.out')).map(({ kernels }) => kernels.sort().join());

  beforeAll(async () => {
    expect((await cc(`-fsycl -c ${Object.keys(sources).join(' ')}`, sources)).log).toBe('');
    const members = ['unused.o', 'twice.o', 'used.o', 'c.o'].map((name) => [`${name}/`, disk.get(name)]);
    disk.set('lib/libparts.a', archiveOf(Object.fromEntries(members)));
  });

  it.each(['', '--offload-new-driver'])('takes from an archive only what is used %s', async (flag) => {
    const built = await cc(`-fsycl ${flag} app.o -Llib -lparts`);
    expect(kernelsOf(built).sort()).toEqual(['_ZTS1A,_ZTS1B', '_ZTS1U']);
    expect(await outputOf(built)).toBe(expected);
  });

  it('takes all of it after --whole-archive', async () => {
    const built = await cc('-fsycl app.o -Wl,--whole-archive lib/libparts.a -Wl,--no-whole-archive');
    expect(built.diagnostics).toMatchObject([{ kind: 'undefined-function' }]);
  });

  it('splits the code as asked', async () => {
    const link = async (split: string) =>
      kernelsOf(await cc(`-fsycl -fsycl-device-code-split=${split} app.o lib/libparts.a`));
    expect(await link('off')).toEqual(['_ZTS1A,_ZTS1B,_ZTS1U']);
    expect((await link('per_kernel')).sort()).toEqual(['_ZTS1A', '_ZTS1B', '_ZTS1U']);
  });

  it('loses the kernels in a plain link, unless -fsycl-link has wrapped them', async () => {
    const objects = 'app.o twice.o used.o c.o';
    const plain = await cc(`g++ ${objects}`);
    expect([plain.log, imagesOf(plain)]).toEqual([expect.stringContaining('drops the device code of app.o'), []]);
    await cc(`-fsycl -fsycl-link ${objects} -o device.o`);
    expect(await outputOf(await cc(`g++ ${objects} device.o`))).toBe(expected);
  });

  it('builds the same ways in an older release, and without relocatable device code', async () => {
    const old = { release: 'dpcpp-2022.09' };
    expect(await outputOf(await cc('-fsycl app.o -Llib -lparts', {}, old))).toBe(expected);
    await cc('-fsycl -fsycl-link app.o twice.o used.o -o device.o', {}, old);
    expect(await outputOf(await cc('g++ app.o twice.o used.o c.o device.o', {}, old))).toBe(expected);
    expect(await outputOf(await cc('-fsycl -fno-sycl-rdc -fsycl-targets=native_cpu macro.cpp'))).toBe('6\n');
  });

  it('follows a script that compiles, archives and links', async () => {
    const script =
      '$ icpx -fsycl -c twice.cpp used.cpp c.c\n$ ar rcs libs.a twice.o used.o c.o\n$ icpx -fsycl app.cpp -L. -ls';
    const built = await buildScript(driver, script, memoryFiles(Object.entries(sources)));
    expect(await outputOf({ ...built, executable: built.program?.name })).toBe(expected);
  });

  it('warns of kernels that are compiled without -fsycl', async () => {
    expect((await cc('g++ -c used.cpp -o plain.o')).log).toContain(
      'without -fsycl the kernels of used.cpp are left out',
    );
  });

  it('writes device IR alone, and dumps images', async () => {
    const ir = await cc('-fsycl-device-only twice.cpp');
    expect(decodeText(ir.outputs.get('twice-sycl-spir64-unknown-unknown.ll'))).toMatch(/^define .*@_Z5twicei/m);
    const dumped = await cc('-fsycl -fsycl-targets=native_cpu,spir64,wgsl -fsycl-dump-device-code=d -o app main.cpp');
    expect([...dumped.outputs.keys()]).toEqual([
      'app',
      'd/app-0-native_cpu.wasm',
      ...['spv', 'll', 'cl'].map((ending) => `d/app-1-spir64.${ending}`),
      ...['wgsl', 'll'].map((ending) => `d/app-2-wgsl.${ending}`),
    ]);
    expect(decodeText(dumped.outputs.get('d/app-1-spir64.cl'))).toContain('kernel void');
    expect(decodeText(dumped.outputs.get('d/app-2-wgsl.wgsl'))).toContain('@compute');
  });
});

describe('memmove-length', () => {
  const OLD = { release: 'dpcpp-2020.02' };
  const CRASH = 'LLVM ERROR: llvm.memmove of non-constant length not supported';
  const caseNamed = (name: string) => casesIn('run').find((each) => each.name === name);

  it('lets -c pass and stops the link in llvm-spirv, for a SPIR target alone', async () => {
    const { source, expected } = caseNamed('overlapping-move.cpp');
    const compiled = await cc('-fsycl -fsycl-targets=spir64,nvptx64 -c move.cpp', { 'move.cpp': source }, OLD);
    expect(compiled.succeeded).toBe(true);
    const link = await cc('-fsycl move.o', {}, OLD);
    expect(link.diagnostics).toMatchObject([{ message: CRASH, locations: [{ file: 'move.cpp' }] }]);
    expect([statusesOf(link, 'llvm-spirv'), link.outputs.size]).toEqual([['failed'], 0]);
    expect((await cc('-fsycl --offload-new-driver move.o', {}, { defects: ['memmove-length'] })).log).toContain(CRASH);
    expect((await cc('-fsycl -fsycl-targets=nvptx64 move.o', {}, OLD)).succeeded).toBe(true);
    expect(await outputOf(await cc('-fsycl move.o', {}, { ...OLD, fixes: ['memmove-length'] }))).toBe(expected());
  });

  it("spares the reporter's program, a move of known length, a loop and host code", async () => {
    const kernel = '(std::memmove(p + 1, p, 64), [=] { for (int i = 0, n = p[0]; i < n; i++) p[i] = p[i + 1]; }(), 1)';
    const files = {
      'nested.cpp': caseNamed('nested-lambda.cpp').source,
      'spared.cpp': program(kernel, '(char *)std::memmove(p, p + 1, *p)'),
    };
    for (const name of Object.keys(files)) expect((await cc(`-fsycl ${name}`, files, OLD)).succeeded).toBe(true);
  });
});

describe('a failure', () => {
  const failedKinds = ({ graph }: BuildResult) =>
    graph.filter(({ status }) => status === 'failed').map(({ kind }) => kind);

  it('is said once and marked on one node, and the other sources are still compiled', async () => {
    const built = await cc('-fsycl -fsycl-targets=spir64,wgsl -c bad.cpp good.c', {
      'bad.cpp': 'int x = y;',
      'good.c': 'int z;',
    });
    expect(built).toMatchObject({ succeeded: false, diagnostics: [{ locations: [{ file: 'bad.cpp', line: 1 }] }] });
    expect([failedKinds(built), frontEndPasses(), [...built.outputs.keys()]]).toEqual([['compiler'], 2, ['good.o']]);
  });

  it('of the temporary folder stops the build at its node, unless an earlier one fails', async () => {
    const leftovers = { release: 'dpcpp-2022.09', faults: ['tmp-foreign-leftovers'] };
    const denied = await cc('-fsycl -fsycl-targets=nvptx64 macro.cpp', {}, leftovers);
    expect([failedKinds(denied), denied.outputs.size]).toEqual([['clang-offload-unbundler'], 0]);
    expect(denied.log).toMatch(/\.cubin': Permission denied/);
    expect((await cc('-fsycl -fsycl-targets=nvptx64 bad.cpp', {}, leftovers)).log).not.toContain('Permission denied');
  });

  it.each([
    [
      'compiler-crash',
      () => ({ succeeded: false, messages: '', outputs: new Map(), opened: [], crash: 'unreachable' }),
    ],
    ['internal', () => ({ messages: null })],
  ])('of the kind %s does not harm the next build', async (kind, outcome) => {
    const files = { 'plain.cpp': `#include <cstdio>\nint main() { std::puts("${kind}"); }` };
    sabotage = (args) => (args[0] === 'wasm-ld' ? outcome() : undefined);
    const broken = await cc('plain.cpp', files).finally(() => (sabotage = undefined));
    expect([broken.succeeded, broken.diagnostics[0].kind, failedKinds(broken)]).toEqual([false, kind, ['linker']]);
    expect(await outputOf(await cc('plain.cpp'))).toBe(`${kind}\n`);
  });
});

it('reports progress, from a graph where nothing has run to the final one', async () => {
  const graphs = [];
  const built = await driver.build(['-c', 'a.c'], memoryFiles([['a.c', 'int a;']]), {}, (graph) => graphs.push(graph));
  expect(new Set(graphs[0].map(({ status }) => status))).toEqual(new Set(['not-run']));
  expect(graphs.length).toBeGreaterThan(2);
  expect(graphs.at(-1)).toEqual(built.graph);
});
