import fc from 'fast-check';
import { expect, it } from 'vitest';
import { extremesOf, shareOfRange } from './extremes.ts';
import { defaultScalar, defaultWidth, MemoryGrid } from './memory-grid.ts';
import { SCALARS, Values } from './scalars.ts';

const bytesOf = (array) => new Uint8Array(array.buffer);
const texts = (array, type) => {
  const values = new Values(bytesOf(array), type);
  return Array.from({ length: values.count }, (_, index) => values.text(index));
};

it.each([
  ['float', 4, [32, 48], 'float', 48],
  ['unsigned long', 4, [10], 'uint32', 8],
  ['long long', 8, [10_000], 'int64', 100],
  ['sycl::half', 2, [1000], 'half', 32],
  ['sycl::vec<float, 3>', 16, [9], 'float', 4],
  ['std::complex<double>', 16, [2, 5], 'double', 10],
  ['std::array<sycl::vec<unsigned char, 4>, 2>', 8, [3], 'uint8', 8],
  ['short[3]', 6, [2], 'int16', 3],
  ['float *', 4, [2], 'uint32', 2],
  ['Particle', 12, [4], 'uint32', 3],
  ['Box<float>', 3, [4], 'uint8', 3],
  ['void', 1, [64], 'uint8', 8],
])('shows %s (%i bytes, %j) as %s in rows of %i', (type, bytes, shape, scalar, width) => {
  const elements = { type, bytes, shape };
  expect([defaultScalar(elements), defaultWidth(elements, scalar)]).toEqual([scalar, width]);
});

it('writes values exactly, and no longer than they need', () => {
  expect(texts(Float32Array.of(0.1, 1 / 3, -0, NaN, -Infinity, 3.4028235e38), 'float')).toEqual([
    '0.1',
    '0.33333334',
    '-0',
    'nan',
    '-inf',
    '3.4028235e+38',
  ]);
  expect(texts(Uint16Array.of(0x3c00, 0x2e66, 0x7bff, 0x0001, 0xfc00, 0x7e00), 'half')).toEqual([
    '1',
    '0.1',
    '65504',
    '5.96e-8',
    '-inf',
    'nan',
  ]);
  expect(texts(BigInt64Array.of(-(2n ** 63n) + 1n), 'int64')).toEqual(['-9223372036854775807']);
});

it('reads any bytes as any type, into text that fits its column and reads back the same', () => {
  const check = (bytes, type) => {
    const values = new Values(bytes, type);
    for (const [index, number] of values.toNumbers().entries()) {
      const text = values.text(index);
      expect(text.length).toBeLessThanOrEqual(SCALARS[type].longestText);
      const read = Number(text.replace('inf', 'Infinity'));
      if (type !== 'half') expect(type === 'float' ? Math.fround(read) : read).toBe(number);
    }
  };
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 99, size: 'max' }), fc.constantFrom(...Object.keys(SCALARS)), check),
  );
  expect(
    new Set(
      texts(
        Uint16Array.from({ length: 0x7c00 }, (_, bits) => bits),
        'half',
      ),
    ).size,
  ).toBe(0x7c00);
});

it('scales by the finite values alone, however far apart', () => {
  const extremes = extremesOf(Float64Array.of(NaN, -1e308, Infinity, 1e308, NaN));
  expect(extremes).toEqual({ min: -1e308, max: 1e308, nans: 2, above: 1, below: 0 });
  expect([0, 1e308].map((value) => shareOfRange(value, extremes))).toEqual([0.5, 1]);
  expect(shareOfRange(0, extremesOf(Float64Array.of(NaN)))).toBe(0.5);
});

it('writes CSV in the rows of the whole allocation', () => {
  const csv = (offset) => new MemoryGrid(bytesOf(Float32Array.of(1.5, NaN, -3, 4)), offset, 'float', 3).toCsv();
  expect(csv(0)).toBe('index,0,1,2\r\n0,1.5,nan,-3\r\n3,4,,\r\n');
  expect(csv(16)).toBe('index,0,1,2\r\n3,,1.5,nan\r\n6,-3,4,\r\n');
});
