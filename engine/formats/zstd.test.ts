import { beforeAll, expect, test } from 'vitest';
import { bytesLike, fuzz } from '../../tests/support/fuzz.ts';
import { realFile } from '../../tests/support/real-files.ts';
import { INSPECT_LIMITS } from '../inspect/limits.ts';
import { ByteReader, DamageError, decodeText } from './bytes.ts';
import { expandZstd, startZstd } from './zstd.ts';

beforeAll(startZstd);

const expand = (bytes, size) => expandZstd(new ByteReader(Uint8Array.from(bytes), 'a'), size);
const header = (size: number) => [0x28, 0xb5, 0x2f, 0xfd, 0xa0, ...new Uint8Array(Uint32Array.of(size).buffer)];
const blockHeader = (kind, length, isLast) =>
  [0, 8, 16].map((shift) => (((length << 3) | (kind << 1) | isLast) >> shift) & 255);
const sevens = (count: number, isLast = 1) => [...blockHeader(1, count, isLast), 7];
const compressed = (contents: number[], isLast = 1) => [...blockHeader(2, contents.length, isLast), ...contents];
const THREE_LITERALS = [3 << 3, 1, 2, 3];
/** With one symbol each for the literals' length, the offset and the match's length. */
const sequences = (count: number[], symbols: number[], bits: number[]) => [...count, 0x54, ...symbols, ...bits, 1];

/** `zstd -19 --zstd=wlog=11` of these, which makes several blocks. */
const ROWS = Array.from({ length: 420 }, (_, i) => `${(i * i) % 1009} is ${i % 3 ? 'not ' : ''}a row\n`).join('');

test("reads zstd's own output, and each kind of block", () => {
  expect(decodeText(expand(realFile('rows.zst'), ROWS.length))).toBe(ROWS);
  const overlappingMatch = compressed([...THREE_LITERALS, ...sequences([1], [2, 0, 1], [])], 0);
  const frame = [...header(10), ...sevens(2, 0), ...overlappingMatch, ...blockHeader(0, 1, 1), 9];
  expect([...expand(frame, 10)]).toEqual([7, 7, 1, 2, 2, 2, 2, 2, 3, 9]);
});

test('gives nothing for two frames, or one that is too short', () => {
  const frame = [...header(5), ...sevens(5)];
  expect([expand([...frame, ...frame], 5), expand([...header(5), ...sevens(4)], 5)]).toEqual([undefined, undefined]);
});

test.each([
  ['too long a run', sevens(2000)],
  [
    '98,047 matches of 128 KiB',
    [...sevens(9, 0), ...compressed([0, ...sequences([255, 255, 255], [0, 0, 52], Array(9000).fill(255))])],
  ],
  ['a match before the start', compressed([...THREE_LITERALS, ...sequences([1], [1, 4, 0], [0])])],
  ['too few literals', compressed([...THREE_LITERALS, ...sequences([1], [9, 0, 0], [])])],
  ['weights that never end', compressed([0x12, 0xc0, 1, 5, 0xf0, 3, 0, 0, 1, 1, 0])],
])('gives nothing for %s', (_, blocks) => {
  expect(expand([...header(1000), ...blocks], 1000)).toBeUndefined();
});

test('a frame that says it is empty does not lift the limit for the next', () => {
  expect(expand([...header(0), ...sevens(0)], 0)).toEqual(new Uint8Array());
  expect(expand([...header(0), ...sevens(0), ...header(2 ** 31), ...sevens(5)], 0)).toEqual(new Uint8Array());
});

test('expands the most that the inspector allows', () => {
  const [size, block] = [INSPECT_LIMITS.decompressedBytes, 128 << 10];
  const blocks = Array.from({ length: size / block }, (_, i) => sevens(block, Number(i === size / block - 1)));
  const output = expand([...header(size), ...blocks.flat()], size);
  expect([output.length, output.at(-1)]).toEqual([size, 7]);
});

test('a damaged frame gives its own text, nothing or a DamageError', () =>
  fuzz('zstd', bytesLike(realFile('rows.zst')), { runs: 1000, refusal: DamageError }, (bytes) => {
    const output = expand(bytes, ROWS.length);
    if (output) expect(decodeText(output)).toBe(ROWS);
  }));
