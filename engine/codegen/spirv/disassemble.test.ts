import { describe, expect, it } from 'vitest';
import { bytesLike, fuzz } from '../../../tests/support/fuzz.ts';
import { ByteReader } from '../../formats/bytes.ts';
import { F32, F64, I32, I64, VOID } from '../../ir/types.ts';
import { constant } from '../../ir/values.ts';
import { textOf } from '../listing.ts';
import { CodeWriter } from './code-writer.ts';
import { disassembleSpirv } from './disassemble.ts';
import { literalWords, ModuleWriter } from './module-writer.ts';

function sample() {
  const module = new ModuleWriter();
  const out = new CodeWriter(module);
  const [first, second] = [module.name(module.newId(), 'a.b'), module.name(module.newId(), 'a.b')];
  const type = module.declareType('TypeFunction', module.type(VOID));
  out.emit('Function', module.type(VOID), module.functionNamed('main'), 0, type);
  out.label(first);
  out.locate({ file: 'dir\\"é".cpp', line: 7, column: 3 });
  const sum = out.compute('IAdd', module.type(I64), ...[1n, 2n ** 40n].map((n) => module.constant(constant(I64, n))));
  out.locate(undefined);
  out.compute('UConvert', module.type(I32), sum);
  out.locate({ file: 'b.hpp', line: 9, column: 1 });
  out.emit('Switch', sum, second, ...literalWords(2n ** 33n, I64), second);
  out.label(second);
  out.emit('Return');
  out.emit('FunctionEnd');
  return module.finish();
}

const withWords = (...words: number[]) => Buffer.concat([sample(), Buffer.from(Uint32Array.from(words).buffer)]);

it('gives ids distinct names, escapes strings and reads a case as wide as its selector', () => {
  const text = textOf(disassembleSpirv(sample()));
  expect(text).toMatch(/^; SPIR-V\n; Version: 1\.0\n/);
  expect(text).toContain('\n       %main = OpFunction %void None %4\n        %a_b = OpLabel\n');
  expect(text).toContain(String.raw`OpString "dir\\\"é\".cpp"`);
  expect(text).toContain('OpIAdd %ulong %ulong_1 %ulong_1099511627776');
  expect(text).toMatch(/OpSwitch %\d+ %a_b_0 8589934592 %a_b_0\n/);
});

it('keeps a line until the next, OpNoLine or the end of the block', () => {
  const lines = disassembleSpirv(sample()).map(({ text, location }) => [/Op\w+/.exec(text)?.[0], location?.line]);
  expect(lines.slice(-10)).toEqual([
    ['OpLabel', undefined],
    ['OpLine', 7],
    ['OpIAdd', 7],
    ['OpNoLine', undefined],
    ['OpUConvert', undefined],
    ['OpLine', 9],
    ['OpSwitch', 9],
    ['OpLabel', undefined],
    ['OpReturn', undefined],
    ['OpFunctionEnd', undefined],
  ]);
});

it.each([
  [F32, 0x3dcccccdn, '%float_0_100000001 = OpConstant %float 0.100000001'],
  [F32, 0x80000000n, '%float_n0 = OpConstant %float -0'],
  [F32, 0x4f800000n, 'OpConstant %float 4.2949673e+09'],
  [F32, 0x38800000n, 'OpConstant %float 6.10351562e-05'],
  [F32, 0xff800000n, 'OpConstant %float -0x1p+128'],
  [F32, 0x7fc00000n, 'OpConstant %float 0x1.8p+128'],
  [F32, 3n, 'OpConstant %float 0x1.8p-148'],
  [F64, 0x4059000000000000n, '%double_100 = OpConstant %double 100'],
  [F64, 0x7ff0000000000001n, 'OpConstant %double 0x1.0000000000001p+1024'],
])('prints a float so that it reads back exactly (%#)', (type, bits, text) => {
  const module = new ModuleWriter();
  module.constant(constant(type, bits));
  expect(textOf(disassembleSpirv(module.finish()))).toContain(`${text}\n`);
});

it('shows what it does not know as raw words', () => {
  const listing = disassembleSpirv(withWords(0x20000 | 999, 5, 0x20000 | 17, 9999));
  expect(listing.slice(-2).map(({ text }) => text.trim())).toEqual([
    '!132071 !5 ; unknown opcode 999',
    'OpCapability !9999',
  ]);
});

it('shows a literal of an unknown type as raw words', () => {
  expect(disassembleSpirv(withWords(0x40000 | 43, 1, 2, 7)).at(-1).text).toMatch(/OpConstant %\w+ !7$/);
});

it("gives a mask's bits their names and their operands, in order", () => {
  expect(disassembleSpirv(withWords(0x50000 | 62, 1, 2, 7, 16)).at(-1).text).toMatch(
    / Volatile\|Aligned\|Nontemporal 16$/,
  );
});

describe('damage', () => {
  const end = sample().length;

  it.each([
    [new Uint8Array(8), 0, 'the header needs 20 bytes'],
    [new Uint8Array(20), 0, "it does not start with SPIR-V's magic number"],
    [Buffer.concat([sample(), Buffer.of(1)]), end, 'an instruction needs 4 bytes, and 1 are left'],
    [withWords(253), end, 'an instruction has a length of 0'],
    [withWords(0x30000 | 249, 1), end, 'an instruction needs 12 bytes, and 8 are left'],
    [withWords(0x20000 | 249, 5000), end + 4, 'the id 5000 is not between 1 and'],
    [withWords(0x10000 | 248), end + 4, 'an id needs 4 bytes'],
    [withWords(0x30000 | 5, 1, 0x41414141), end + 8, 'a string has no end'],
  ])('is reported with its offset (%#)', (bytes, offset, problem) => {
    expect(() => disassembleSpirv(new ByteReader(bytes, 'k.spv'))).toThrow(
      `k.spv is damaged at offset ${offset}: ${problem}`,
    );
  });

  it('never gives any other kind of error', async () => {
    await fuzz('our SPIR-V', bytesLike(sample()), { runs: 500 }, (bytes) => {
      expect(disassembleSpirv(bytes).length).toBeGreaterThan(0);
    });
  });
});
