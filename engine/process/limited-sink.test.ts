import { expect, test } from 'vitest';
import { RUN_LIMITS } from '../runtime/limits.ts';
import { LimitedSink } from './limited-sink.ts';

function told(diagnostics) {
  const messages = [];
  const sink = new LimitedSink({ emit: ({ diagnostic }) => messages.push(diagnostic.message), flush() {} });
  for (const each of diagnostics) sink.emit({ kind: 'diagnostic', diagnostic: { locations: [], ...each } });
  return messages;
}

test('a message that repeats is given once', () => {
  const repeated = ['warning', 'error'].map((severity) => ({ severity, message: severity }));
  expect(told([...repeated, ...repeated])).toEqual(['warning', 'error']);
});

test('a flood of warnings ends in a note, and hides no error and no finding', () => {
  const flood = Array.from({ length: 1000 }, (_, index) => ({ severity: 'warning', message: `${index}` }));
  const later = [
    { severity: 'warning', message: 'found', finding: {} },
    { severity: 'error', message: 'crashed' },
  ];
  expect(told([...flood, ...later]).slice(RUN_LIMITS.warnings)).toEqual([
    expect.stringContaining('the rest are not shown'),
    'found',
    'crashed',
  ]);
});
