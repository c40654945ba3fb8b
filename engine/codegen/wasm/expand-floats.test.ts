import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Interpreter } from '../../../tests/support/interpret-ir.ts';
import { parseModule } from '../../ir/parse.ts';
import { expandFloats } from './expand-floats.ts';

const bitsOf = (value: number) => BigInt(new Uint32Array(Float32Array.of(value).buffer)[0]);
const floatOf = (bits: bigint) => new Float32Array(Uint32Array.of(Number(bits)).buffer)[0];

function expanded(name: string) {
  const module = parseModule(`define float @f(float %a, float %b, float %c) {
  %r = call float @llvm.${name}.f32(float %a, float %b, float %c)
  ret float %r
}
`);
  expandFloats(module.functions[0]);
  return (...operands: number[]) => floatOf(new Interpreter(module, new Uint8Array()).call('f', operands.map(bitsOf)));
}

const [fma, fmuladd] = ['fma', 'fmuladd'].map(expanded);

test('fma rounds once where a double would round to a tie between two floats', () => {
  // The product is 2^-24 - 2^-70: just under half of the addend's last place.
  const [a, b] = [1 + 2 ** -23, 2 ** -24 - 2 ** -47];
  const check = (place: number, sign: number, scale: number) => {
    const addend = (1 + place * 2 ** -23) * 2 ** scale;
    expect(fma(sign * a, b * 2 ** scale, addend)).toBe(addend);
    expect(fma(sign * a, b * 2 ** scale, -addend)).toBe(-addend);
  };
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 2 ** 23 - 1 }),
      fc.constantFrom(1, -1),
      fc.integer({ min: -90, max: 90 }),
      check,
    ),
  );
});

test.each([
  [1, 2 ** -24, 1, 1],
  [2 ** 127, 4, -Infinity, -Infinity],
  [2 ** 127, 2, -(2 ** 127), 2 ** 127],
  [Infinity, 0, 1, NaN],
  [-0, 1, -0, -0],
  [2 ** -100, -(2 ** -100), 0, -0],
  [(1 + 2 ** -23) * 2 ** -75, (1 - 2 ** -23) * 2 ** -75, 2 ** -127 + 2 ** -149, 2 ** -127 + 2 ** -149],
])('fma(%d, %d, %d) is %d', (a, b, c, expected) => expect(fma(a, b, c)).toBe(expected));

test('fmuladd rounds its product', () => {
  const operands = [1 + 2 ** -23, 1 - 2 ** -23, -1];
  expect([fmuladd(...operands), fma(...operands)]).toEqual([0, -(2 ** -46)]);
});
