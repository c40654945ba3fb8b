import fc from 'fast-check';
import { expect, it } from 'vitest';
import { encodeText } from '../formats/bytes.ts';
import type { RunEvent } from '../runtime/events.ts';
import { Examiner } from './exercise.ts';

const printed = (text: string, stream = 'stdout') => ({ kind: 'output', stream, bytes: encodeText(text) }) as RunEvent;

function judge(expected: string, events: string | RunEvent[], ending = { ending: 'exited', exitCode: 0 }) {
  const examiner = new Examiner(expected);
  for (const event of typeof events === 'string' ? [printed(events)] : events) examiner.observe(event);
  return examiner.judge(ending);
}
const shown = (expected: string, actual: string) =>
  judge(expected, actual).difference.map(({ kind, number, text }) => `${kind} ${number} ${text}`);

it('forgives line endings and trailing space, and nothing else', () => {
  expect(judge('\uFEFFa b\r\n\r\nc\r\n', 'a b \t\n\nc\n\n')).toMatchObject({ passes: true, difference: [] });
  for (const actual of [' a b\nc', 'a  b\nc', 'a b\n\nc', 'A b\nc', 'a b', '']) {
    expect(judge('a b\nc', actual).passes, actual).toBe(false);
  }
});

it('reads standard output alone, in any pieces', () => {
  const pieces = [...encodeText('é')].map((byte) => ({ ...printed(''), bytes: Uint8Array.of(byte) }));
  expect(judge('é', [pieces[0]!, printed('noise', 'stderr'), pieces[1]!]).passes).toBe(true);
});

it('shows changed, lost and added lines with their neighbours', () => {
  expect(shown('1\n2\n3\n4\n5\n6\n7', '1\n2\n3\nfour\n5\n6\n7')).toEqual([
    ...['same 2 2', 'same 3 3', 'missing 4 4', 'extra 4 four', 'same 5 5', 'same 6 6'],
  ]);
  expect(shown('a\nb', 'debug\na\nb')).toEqual(['extra 1 debug', 'same 2 a', 'same 3 b']);
  expect(shown('a\nb', 'a')).toEqual(['same 1 a', 'missing 2 b']);
});

it('shows the place where two long lines part', () => {
  const start = '0 '.repeat(1000);
  const [missing, extra] = shown(`${start}right${start}`, `${start}wrong${start}`);
  expect(missing).toMatch(/^missing 1 ….{1,100}right.{1,400}…$/);
  expect(extra).toMatch(/^extra 1 ….{1,100}wrong.{1,400}…$/);
});

it('fails right output from a run that crashed or has a finding', () => {
  expect(judge('a', 'a', { ending: 'crashed', exitCode: 139 })).toMatchObject({
    passes: false,
    summary: expect.stringContaining('139'),
  });
  const finding = (severity: string) => ({ kind: 'diagnostic', diagnostic: { severity, finding: {} } }) as RunEvent;
  expect(judge('a', [printed('a'), finding('warning')]).passes).toBe(true);
  expect(judge('a', [printed('a'), finding('error')]).summary).toContain('the checker found a fault');
});

it('is brief about an endless print', () => {
  const judgement = judge('y', Array(100).fill(printed('y\n'.repeat(50_000))));
  expect(judgement).toMatchObject({ passes: false, isCut: true });
  expect(judgement.difference).toHaveLength(40);
  expect(judge('y', [printed('y'), printed(' '.repeat(2 << 20)), printed('n')]).passes).toBe(false);
});

it('passes exactly when the lines are equal', () => {
  const lines = fc.array(fc.constantFrom('a', 'b', 'c'), { maxLength: 4 }).map((all) => all.join('\n'));
  fc.assert(
    fc.property(lines, lines, (a, b) => judge(a, b).passes === (a === b)),
    { numRuns: 1000 },
  );
});
