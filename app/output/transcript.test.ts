import { expect, test } from 'vitest';
import { KEPT, TranscriptBuffer, type Transcript } from './transcript.ts';

const textOf = ({ passages }: Transcript) => passages.map(({ text }) => text).join('');

test('joins what one voice says, and starts a message on its own line', () => {
  const buffer = new TranscriptBuffer();
  buffer.append('stdout', 'a');
  buffer.append('stdout', 'b');
  buffer.appendLines('syclpad', 'it crashed');
  expect(buffer.all()).toEqual({
    isCut: false,
    passages: [
      { voice: 'stdout', text: 'ab\n' },
      { voice: 'syclpad', text: 'it crashed\n' },
    ],
  });
});

test('keeps the last whole lines', () => {
  const buffer = new TranscriptBuffer();
  for (let line = 0; line < KEPT.lines; line++) buffer.append('stdout', `${line}\n`);
  expect(buffer.all().isCut).toBe(false);
  expect(buffer.recent().isCut).toBe(true);
  buffer.append('stderr', 'last\n');
  expect(buffer.all().isCut).toBe(true);
  expect(textOf(buffer.all())).toMatch(/^1\n2\n[^]*\nlast\n$/);
});

test('is bounded without any newline, and when voices alternate', () => {
  const buffer = new TranscriptBuffer();
  for (let chunk = 0; chunk < 30; chunk++) buffer.append('stdout', 'x'.repeat(100_000));
  expect(textOf(buffer.all())).toHaveLength(KEPT.characters);
  for (let turn = 0; turn < 2 * KEPT.passages; turn++) buffer.append(turn % 2 ? 'stdout' : 'stderr', '.');
  expect(buffer.all().passages).toHaveLength(KEPT.passages);
  expect(buffer.all().isCut).toBe(true);
});
