import { expect, it } from 'vitest';
import { fuzz, textsLike } from '../../tests/support/fuzz.ts';
import { decodeNetpbm } from './netpbm.ts';
import { pictureFormatOf } from './signatures.ts';

const bytesOf = (text: string) => Uint8Array.from(text, (character) => character.charCodeAt(0));
const decode = (text: string) => decodeNetpbm(bytesOf(text));
const greys = (...levels: number[]) => levels.flatMap((level) => [level, level, level, 255]);

it.each([
  ['P1 2 2 10\n01', greys(0, 255, 255, 0)],
  ['P4 2 2\n\x80\x40', greys(0, 255, 255, 0)],
  ['P2\r\n# made by a test\r\n2 1 # wide\r\n15\r\n3 15', greys(51, 255)],
  ['P5 2 1 255\n\n#', greys(10, 35)],
  ['P5 1 1 65535\n\x80\x00', greys(128)],
  ['P3 2 1 255 1 2 3\n4 5 6\n', [1, 2, 3, 255, 4, 5, 6, 255]],
  ['P6\n1 1\n255\n \x00\xff', [32, 0, 255, 255]],
])('decodes %j', (text, rgba) => {
  expect(pictureFormatOf(bytesOf(text))).toBe('netpbm');
  expect([...decode(text).rgba]).toEqual(rgba);
  expect(decode(text).flaw).toBeUndefined();
});

it('says what is wrong', () => {
  expect(decode('P6 2 2 255\nabcd').flaw).toBe('only 1 of its 4 pixels can be read');
  expect(decode('P2 2 1 255 7 -1').flaw).toBe('only 1 of its 2 pixels can be read');
  expect(decode('P2 1 1 255 256').flaw).toBe('it has the value 256, above its maximum of 255');
  expect(() => decode('P6 2 ')).toThrow('its header has no height');
  expect(() => decode('P6 0 2 255 ')).toThrow('its width is 0');
  expect(() => decode('P6 16000 16000 255 ')).toThrow('the limit is 16777216');
});

it('takes no text for a picture', () => {
  for (const text of ['', 'BMI of the patients: 22', 'P1 is the first point', '<svg/>']) {
    expect(pictureFormatOf(bytesOf(text))).toBeUndefined();
  }
});

it('ends in a picture or a DiagnosticError', async () => {
  const samples = [
    'P1 2 2 10\n01',
    'P2\n# a\n2 1\n9\n0 9',
    'P3 1 1 255 1 2 3',
    'P4 9 1\nab',
    'P5 1 1 999\nab',
    'P6 1 1 255\nabc',
  ];
  await fuzz('pictures', textsLike(samples), { runs: 1000 }, (text) => {
    const { width, height, rgba } = decode(text);
    expect(rgba.length).toBe(4 * width * height);
  });
});
