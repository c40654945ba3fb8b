import { expect, test } from 'vitest';
import { intoRequests, stepsOf } from './translate.ts';

const transfer = (kind, size = 4) => stepsOf({ kind, address: 0, host: { address: 0, size } }, undefined);
const kindsOf = (...steps) =>
  intoRequests(steps.flat()).map((request) => request.map(({ operation }) => operation.kind));

test('a write waits for an earlier read, whose bytes it may send on', () => {
  const [read, write] = [transfer('read'), transfer('write')];
  expect(kindsOf(write, read, read, write, write)).toEqual([
    ['write', 'read', 'read'],
    ['write', 'write'],
  ]);
});

test('a large transfer takes several requests', () => {
  expect(kindsOf(transfer('write', 50 << 20))).toEqual([['write', 'write', 'write'], ['write']]);
});

test('many operations go in requests of growing length', () => {
  const writes = Array.from({ length: 100 }, () => transfer('write'));
  expect(kindsOf(...writes).map(({ length }) => length)).toEqual([16, 32, 52]);
});
