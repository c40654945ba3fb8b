/** Khronos's tools check SPIR-V without a driver. */
import { spawnSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { textOf } from '../engine/codegen/listing.ts';
import { disassembleSpirv } from '../engine/codegen/spirv/disassemble.ts';
import { readExecutable } from '../engine/formats/executable.ts';
import { buildCase, chosenCases, executableOf } from './support/programs.ts';

function tool(name: string, input: Uint8Array) {
  const { status, stdout, stderr } = spawnSync(name, ['-'], { input, encoding: 'utf8', maxBuffer: Infinity });
  return { status, stdout, stderr };
}

async function imagesOf(name: string, source: string) {
  return readExecutable(executableOf(await buildCase(name, source))).images.filter(({ target }) => target === 'spir64');
}

const SQUARE = `#include <sycl/sycl.hpp>
int main() {
  sycl::queue q;
  float *p = sycl::malloc_shared<float>(8, q);
  q.parallel_for(8, [=](sycl::id<1> i) {
    p[i] = p[i] * p[i];
  }).wait();
}`;

describe.skipIf(spawnSync('spirv-val', ['--version']).status !== 0)('SPIRV-Tools', () => {
  test.each(chosenCases())('accepts the images of $name, and prints them as we do', async ({ name, source }) => {
    const images = await imagesOf(name, source);
    expect(images.filter(({ format }) => format !== 'spirv')).toEqual([]);
    for (const { code } of images) {
      expect(tool('spirv-val', code)).toEqual({ status: 0, stdout: '', stderr: '' });
      expect(textOf(disassembleSpirv(code))).toBe(tool('spirv-dis', code).stdout);
    }
  });

  test('would refuse a function without an end', async () => {
    const [{ code }] = await imagesOf('square.cpp', SQUARE);
    expect(tool('spirv-val', code.subarray(0, -4)).stderr).toContain('OpFunctionEnd');
  });
});

test('an image names only the capabilities that it uses, and its lines lead back to the source', async () => {
  const [{ code }] = await imagesOf('square.cpp', SQUARE);
  const listing = disassembleSpirv(code);
  expect(
    textOf(listing)
      .match(/(?<=OpCapability )\w+/g)
      .sort(),
  ).toEqual(['Addresses', 'Int64', 'Int8', 'Kernel']);
  expect(listing.filter(({ text }) => text.includes('OpFMul'))).toMatchObject([
    { location: { file: expect.stringContaining('square.cpp'), line: 6 } },
  ]);
});
