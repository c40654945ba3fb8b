import { beforeAll, expect, test } from 'vitest';
import { textOf, type Listing } from '../engine/codegen/listing.ts';
import { listShader } from '../engine/codegen/wgsl/syntax/comments.ts';
import { readExecutable } from '../engine/formats/executable.ts';
import { kernelCode, type CodeLanguage } from '../engine/inspect/kernel-code.ts';
import { build, executableOf, run } from './support/programs.ts';

const FILES = {
  'scale.hpp': `inline unsigned scale(unsigned n) {
  return n * 12345;
}`,
  'main.cpp': `#include <sycl/sycl.hpp>
#include "scale.hpp"
int main() {
  sycl::queue queue;
  unsigned *data = sycl::malloc_shared<unsigned>(64, queue);
  queue.parallel_for<class Shown>(64, [=](sycl::id<1> index) {
    data[index] = scale(data[index]);
  });
  queue.single_task<class Calling>([=] { data[0] = sycl::fma(data[1] * 0.5, data[2] * 0.25, 3.0); });
  queue.single_task<class Other>([=] { data[0] ^= 54321; }).wait();
}`,
};

let built, images;
beforeAll(async () => {
  built = await build(FILES, ['-fsycl-targets=spir64,nvidia_gpu_sm_75']);
  ({ images } = readExecutable(executableOf(built)));
});

function codeOf(language: CodeLanguage, from = images, kernelName = 'Shown') {
  const { key } = from.flatMap(({ kernels }) => kernels).find(({ name }) => name.endsWith(kernelName));
  return kernelCode(from, key, language);
}

function linesFrom(listing: Listing, file: string, line: number) {
  return textOf(listing.filter(({ location }) => location?.file.endsWith(file) && location.line === line));
}

test.each([
  ['llvm', /mul i32 .*12345/, /store i32/],
  ['ptx', /mul\.lo.*12345/, /st\.global/],
  ['spirv', /OpIMul .*12345/, /OpStore/],
  ['opencl-c', /\* 12345/, /^ *\*\(global .* = /m],
  ['wasm', /i32(x4)?\.mul/, /\.store/],
] as const)('%s holds one kernel, whose lines know their source', async (language, product, store) => {
  const { listing } = await codeOf(language);
  expect(linesFrom(listing, 'scale.hpp', 2)).toMatch(product);
  expect(linesFrom(listing, 'scale.hpp', 2)).not.toMatch(store);
  expect(linesFrom(listing, 'main.cpp', 7)).toMatch(store);
  expect(textOf(listing)).not.toMatch(/54321|!dbg/);
});

test('a previewed shader and a real one both know their source', async () => {
  const { generated } = await run(built, 'webgpu');
  const real = listShader(generated.find(({ kernel }) => kernel.endsWith('Shown')).text);
  for (const listing of [(await codeOf('wgsl')).listing, real]) {
    expect(linesFrom(listing, 'main.cpp', 7)).toMatch(/heap.* = .*12345/);
    expect(linesFrom(listing, 'main.cpp', 7)).not.toContain('@compute');
    expect(textOf(listing)).not.toContain('main.cpp');
  }
});

test('wasm text has the functions that the kernel calls, and no others', async () => {
  const functionsOf = async (name) => textOf((await codeOf('wasm', images, name)).listing).match(/(?<=\(func )\S+/g);
  expect(await functionsOf('Shown')).toEqual([expect.stringContaining('Shown')]);
  expect(await functionsOf('Calling')).toContain('$fma');
});

test("PTX is for the image's architecture, or else for sm_80", async () => {
  const portable = images.filter(({ format }) => format !== 'ptx');
  for (const [from, architecture] of [
    [images, 'sm_75'],
    [portable, 'sm_80'],
  ]) {
    const { listing, caption } = await codeOf('ptx', from);
    expect(textOf(listing)).toContain(`.target ${architecture}`);
    expect(caption).toContain(architecture);
  }
});

test('an image without IR says which target to add', async () => {
  const bare = images.map((image) => ({ ...image, kernelIr: undefined }));
  await expect(codeOf('llvm', bare)).rejects.toThrow('Add spir64 to -fsycl-targets');
});

test('a product and a sum are fused within one expression, unless the command forbids it', async () => {
  const files = {
    'main.cpp': `#include <sycl/sycl.hpp>
int main() {
  sycl::queue queue;
  float *x = sycl::malloc_shared<float>(8, queue);
  queue.single_task<class Shown>([=] {
    x[0] = x[1] * x[2] + x[3];
    float product = x[4] * x[5];
    x[6] = sycl::rsqrt(product + x[7]);
  });
}`,
  };
  const arithmeticWith = async (...flags) => {
    const { images } = readExecutable(executableOf(await build(files, ['-fsycl-targets=nvidia_gpu_sm_75', ...flags])));
    return textOf((await codeOf('ptx', images)).listing).match(/\w+(?=\.(rn|approx)\.f32)/g);
  };
  expect(await arithmeticWith()).toEqual(['fma', 'mul', 'add', 'rsqrt']);
  expect(await arithmeticWith('-ffp-contract=off')).toEqual(['mul', 'add', 'mul', 'add', 'rsqrt']);
});
