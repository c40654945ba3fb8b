import { expect, test } from 'vitest';
import { faultOf, trapOf } from './trap.ts';

const withStack = (...frames) => Object.assign(new Error('message'), { stack: frames.join('\n') });

test('offsets come from the innermost module, in the style of either engine', () => {
  const v8 = withStack(
    'RuntimeError: unreachable',
    '    at helper (wasm://wasm/0012:wasm-function[3]:0x1f)',
    '    at wasm://wasm/0012:wasm-function[4]:0x200',
    '    at runChunk (file:///worker.js:1:2)',
    '    at main (wasm://wasm/0034:wasm-function[9]:0x999)',
  );
  expect(trapOf(v8).offsets).toEqual([0x1f, 0x200]);
  const firefox = withStack('crash@worker.js:1:2', 'main@worker.js line 5 > WebAssembly.compile:wasm-function[7]:0xab');
  expect(trapOf(firefox).offsets).toEqual([0xab]);
});

test.each([
  ['memory access out of bounds', 'invalid memory access'],
  ['index out of bounds', 'invalid memory access'],
  ['table index is out of bounds', 'function pointer'],
  ['indirect call to null', 'function pointer'],
  ['integer divide by zero', 'division by zero'],
  ['remainder by zero', 'division by zero'],
  ['operation does not support unaligned accesses', 'not aligned'],
  ['unreachable executed', 'must never run'],
  ['something new', 'something new'],
])('"%s" is explained', (message, explanation) => {
  expect(faultOf({ message, offsets: [] }).message).toContain(explanation);
});
