import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toColumns } from '../../../wasm/pack/to-columns.ts';
import { fromColumns } from './restore.ts';

/** One block: a plain record of these numbers, and then a record whose abbreviation has every other kind of operand. */
function bitstream(numbers: bigint[], word: number, blob: Uint8Array): Uint8Array {
  const bits: number[] = [];
  const fixed = (value: bigint | number, width: number) => {
    for (let bit = 0n; bit < width; bit++) bits.push(Number((BigInt(value) >> bit) & 1n));
  };
  const variable = (value: bigint | number, width: number) => {
    const more = 1n << BigInt(width - 1);
    let rest = BigInt(value);
    for (; rest >= more; rest /= more) fixed((rest % more) + more, width);
    fixed(rest, width);
  };
  const align = () => fixed(0, -bits.length & 31);
  const operand = (encoding: number, width?: number) => {
    fixed(encoding << 1, 4);
    if (width) variable(width, 5);
  };

  fixed(0x48435043, 32);
  fixed(1, 2);
  variable(8, 8);
  variable(3, 4);
  align();
  fixed(0, 32);

  fixed(3, 3);
  for (const number of [300, numbers.length, ...numbers]) variable(number, 6);

  fixed(2, 3);
  variable(5, 5);
  fixed(1, 1);
  variable(7, 8);
  [[1, 32], [2, 32], [4], [5]].forEach(([encoding, width]) => operand(encoding, width));
  fixed(4, 3);
  fixed(word, 32);
  variable(numbers[0] ?? 0, 32);
  fixed(word, 6);
  variable(blob.length, 6);
  align();
  for (const byte of blob) fixed(byte, 8);
  align();

  fixed(0, 3);
  align();
  return Uint8Array.from({ length: bits.length / 8 }, (_, at) =>
    bits.slice(8 * at, 8 * at + 8).reduceRight((byte, bit) => 2 * byte + bit),
  );
}

test('a bitstream comes back from its columns bit for bit, whatever its numbers', () => {
  const number = fc.tuple(fc.bigInt(0n, 2n ** 64n - 1n), fc.bigInt(0n, 63n)).map(([value, shift]) => value >> shift);
  const table = fc.uint32Array({ max: 1 << 20 }).map(({ buffer }) => new Uint8Array(buffer));
  fc.assert(
    fc.property(fc.array(number), fc.nat(2 ** 31 - 1), fc.oneof(fc.uint8Array(), table), (numbers, half, blob) => {
      const header = bitstream(numbers, 2 * half + 1, blob);
      expect(fromColumns(toColumns(header))).toEqual(header);
    }),
  );
});
