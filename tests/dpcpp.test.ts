/** Against the real tools, each where it is on the PATH: DPC++'s `icpx` and `clang-offload-*`, and NVIDIA's `cuobjdump`. */
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { decodeText } from '../engine/formats/bytes.ts';
import { readExecutable } from '../engine/formats/executable.ts';
import { entryIdOf, readObjects } from '../engine/formats/object-file.ts';
import { loadInspector } from '../engine/inspect/inspect-bytes.ts';
import { listImages } from '../engine/inspect/list-images.ts';
import { printTree } from '../engine/inspect/print.ts';
import { build, executableOf, REPOSITORY } from './support/programs.ts';

const inspectBytes = await loadInspector();

const SOURCE = join(REPOSITORY, 'tests/cases/run/specialization-constants.cpp');
const folder = mkdtempSync(join(tmpdir(), 'syclpad-dpcpp-'));
const lacks = (name: string) => spawnSync(name, ['--version']).status !== 0;
const tool = (name: string, ...args: string[]) => execFileSync(name, args, { cwd: folder, encoding: 'utf8' });
const read = (name: string) => new Uint8Array(readFileSync(join(folder, name)));

function inspect(name: string) {
  const file = inspectBytes(read(name), name);
  expect(file.problems).toEqual([]);
  return { images: listImages(file), tree: [...printTree(file.root, false)].join('\n') };
}

afterAll(() => rmSync(folder, { recursive: true }));

it
  .skipIf(lacks('clang-offload-bundler'))
  .each([
    'spir64',
    'nvptx64-nvidia-cuda,spir64',
    'spir64_x86_64,nvidia_gpu_sm_80,nvidia_gpu_sm_90,intel_gpu_pvc,spir64',
    'amd_gpu_gfx90a,native_cpu,wgsl,spir64_gen',
  ])('the bundler lists, unbundles and bundles again our object for %s, byte for byte', async (targets) => {
  const built = await build(readFileSync(SOURCE, 'utf8'), ['-c', '-o', 'ours.o', `-fsycl-targets=${targets}`]);
  const bytes = built.outputs.get('ours.o');
  writeFileSync(join(folder, 'ours.o'), bytes);
  const [{ host, deviceIr }] = readObjects(bytes, 'ours.o');
  const ids = [...Array.from(deviceIr.keys(), entryIdOf), 'host-x86_64-unknown-linux-gnu'];
  expect(ids).toHaveLength(targets.split(',').length + 1);
  const listed = tool('clang-offload-bundler', '-type=o', '-list', '-input=ours.o');
  expect(listed.trim().split('\n').sort()).toEqual(ids.toSorted());

  const parts = (flag: string) => [`-targets=${ids.join()}`, ...ids.map((id) => `${flag}=${id}`)];
  tool('clang-offload-bundler', '-type=o', '-unbundle', '-input=ours.o', ...parts('-output'));
  expect(ids.map(read)).toEqual([...inspect('ours.o').images.map(({ code }) => code), host]);
  tool('clang-offload-bundler', '-type=bc', '-output=again.o', ...parts('-input'));
  expect(read('again.o')).toEqual(bytes);
});

it.skipIf(lacks('cuobjdump'))('cuobjdump reads the PTX in our fatbins', async () => {
  const executable = executableOf(
    await build(readFileSync(SOURCE, 'utf8'), ['-fsycl-targets=nvidia_gpu_sm_80,nvidia_gpu_sm_90a']),
  );
  const fatbins = listImages(inspectBytes(executable, 'a.out'));
  expect(fatbins).toHaveLength(2);
  for (const [index, { code, architecture }] of readExecutable(executable).images.entries()) {
    writeFileSync(join(folder, 'a.fatbin'), fatbins[index].code);
    const dump = tool('cuobjdump', '-ptx', 'a.fatbin');
    expect(dump).toContain(`arch = ${architecture}\n`);
    const words = (text: string) =>
      text
        .replace(/\/\/.*/g, '')
        .split(/\s+/)
        .join(' ')
        .trim();
    expect(words(dump)).toContain(words(decodeText(code)));
  }
});

describe.skipIf(lacks('icpx'))('what icpx links', () => {
  const icpx = (...args: string[]) => tool('icpx', '-fsycl', '-fsycl-targets=spir64,spir64_x86_64', '-w', ...args);
  let expected: Uint8Array[];

  beforeAll(() => {
    icpx('-fPIC', '-c', SOURCE, '-o', 'a.o');
    icpx('a.o', '-o', 'a.out');
    tool('clang-offload-extract', '--stem=image', 'a.out');
    expected = [read('image.0'), read('image.1')];
  });

  it.each([[''], ['-shared'], ['-fPIE -pie -fuse-ld=lld -s'], ['-fsycl-link'], ['--offload-compress']])(
    'with "%s" holds the images that clang-offload-extract finds in the plain program',
    (flags) => {
      icpx('a.o', ...flags.split(' ').filter(Boolean), '-o', 'linked');
      const { images, tree } = inspect('linked');
      expect(images.map(({ target, code }) => [target, code])).toEqual([
        ['spir64', expected[0]],
        ['spir64_x86_64', expected[1]],
      ]);
      for (const { kernels } of images)
        expect(kernels).toEqual([expect.stringContaining('Iterate'), expect.stringContaining('Iterate')]);
      expect(tree).toMatch(/SYCL\/specialization constants\n.*: id 0, offset 0, size 4/);
    },
  );
});
