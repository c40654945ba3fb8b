import { expect, it } from 'vitest';
import { elfWith, realFile, SAMPLE_IMAGES } from '../../tests/support/real-files.ts';
import { textOf } from '../codegen/listing.ts';
import { decodeText } from '../formats/bytes.ts';
import { Annotations } from './annotations.ts';
import { codeOf, codeRequest, lineAt, placeInCode } from './code-request.ts';
import { disassemble } from './disassemble.ts';
import { loadInspector } from './inspect-bytes.ts';
import { printHex } from './print.ts';
import { descendants } from './tree.ts';

const inspectBytes = await loadInspector();

const withoutClang = () => Promise.reject(new Error('it is not here'));

/** The last kernel of that name. */
async function show(bytes: Uint8Array, kernel: string) {
  const file = inspectBytes(bytes, 'a');
  const node = descendants(file.root).findLast(({ label }) => label === kernel);
  const code = codeOf(file.root, node.id);
  const { lines, caveat } = await disassemble(codeRequest(file, code), withoutClang);
  return { file, node, code, lines, caveat, line: lines[lineAt(lines, placeInCode(node, code).start)] };
}

it("prints DPC++'s SPIR-V as spirv-dis does, and ties a kernel to its function both ways", async () => {
  const { file, node, code, lines, line } = await show(realFile('kernels.spv'), '_ZTS10StoreIndex');
  expect(textOf(lines)).toBe(decodeText(realFile('kernels.spvasm')));
  expect(line.text).toContain('= OpFunction %void');
  expect(new Annotations(file.root, 0).nodeAt(line.offset + 40, code)).toBe(node);
});

it("leads from an entry table's kernel to the PTX inside the fatbin", async () => {
  const { line } = await show(elfWith(SAMPLE_IMAGES, 'pie'), '_ZTS4Fill');
  expect(line.text).toBe('.visible .entry _Z4fillPi(');
});

it('finds a kernel in decompressed code', async () => {
  const { line, code } = await show(realFile('lz4.fatbin'), 'scale');
  expect([line.text, code.content.span.space]).toEqual(['.visible .entry scale(', 2]);
});

it("shows bitcode's blocks, and says so, when clang cannot", async () => {
  const { line, caveat } = await show(realFile('fat.o'), '_ZTS10StoreIndex');
  expect(line.text).toMatch(/^; {3}Function: \d+ bytes$/);
  expect(caveat).toMatch(/^Only the bitcode's blocks .* it is not here$/);
});

it('annotates the rows of the hex view', () => {
  const file = inspectBytes(realFile('ptx.fatbin'), 'a');
  const [first, second] = printHex(file, file.root);
  expect(first).toBe(
    '00000000  50 ed 55 ba 01 00 10 00 a8 04 00 00 00 00 00 00  P.U.............  magic 0xba55ed50 · version 1 · header size 16 · size 1192',
  );
  expect(second).toContain('kind 1 (PTX)');
});
