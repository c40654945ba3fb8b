/** What `run-cases.test.ts` does not show of the native images, and that its validators can say no. */
import { beforeAll, expect, test } from 'vitest';
import { textOf } from '../engine/codegen/listing.ts';
import { disassembleSpirv } from '../engine/codegen/spirv/disassemble.ts';
import { readExecutable } from '../engine/formats/executable.ts';
import { build, executableOf } from './support/programs.ts';
import { assemblePtx, HAS_PTXAS, HAS_SPIRV_TOOLS, spirvTool } from './support/validators.ts';

const SQUARE = `#include <sycl/sycl.hpp>
int main() {
  sycl::queue q;
  float *p = sycl::malloc_shared<float>(8, q);
  q.parallel_for(8, [=](sycl::id<1> i) {
    p[i] = p[i] * p[i];
  }).wait();
}`;

let spirv: Uint8Array;
beforeAll(async () => {
  spirv = readExecutable(executableOf(await build({ 'square.cpp': SQUARE }))).images[0].code;
});

test('SPIR-V names only the capabilities that it uses, and its lines lead back to the source', () => {
  const listing = disassembleSpirv(spirv);
  const capabilities = textOf(listing).match(/(?<=OpCapability )\w+/g);
  expect(capabilities.sort()).toEqual(['Addresses', 'Int64', 'Int8', 'Kernel']);
  expect(listing.filter(({ text }) => text.includes('OpFMul'))).toMatchObject([
    { location: { file: expect.stringContaining('square.cpp'), line: 6 } },
  ]);
});

test.runIf(HAS_SPIRV_TOOLS)('spirv-val would refuse a function without an end', () => {
  expect(spirvTool('spirv-val', spirv.subarray(0, -4)).stderr).toContain('OpFunctionEnd');
});

test.runIf(HAS_PTXAS)('ptxas would refuse a wrong instruction', () => {
  expect(assemblePtx(Buffer.from('.version 8.0\n.target sm_90\n.entry k() { add.nothing; }')).status).not.toBe(0);
});
