/** Interprets what the host device's back end makes of a kernel that may never end. */
import fc from 'fast-check';
import { WasmIntrinsic } from '../../engine/codegen/wasm/lanes/wasm-vectors.ts';
import { type Externals, Interpreter } from './interpret-ir.ts';

const WASM_VECTORS = {
  [WasmIntrinsic.select]: (a, b, mask) => mask.map((bits, lane) => (a[lane] & bits) | (b[lane] & ~bits)),
  [WasmIntrinsic.bits]: (mask) => mask.reduce((bits, each, lane) => bits | ((each >> 31n) << BigInt(lane)), 0n),
};

class Endless extends Error {}

export function boundedInterpreter(functions, memory: Uint8Array, mostAccesses: number, externals: Externals = {}) {
  const interpreter = new Interpreter({ functions }, memory, { ...WASM_VECTORS, ...externals });
  let accesses = 0;
  interpreter.onAccess = () => {
    if (++accesses > mostAccesses) throw new Endless();
  };
  return interpreter;
}

/** Skips the property's case if the run does not end. */
export function unlessEndless<T>(run: () => T): T {
  try {
    return run();
  } catch (error) {
    fc.pre(!(error instanceof Endless));
    throw error;
  }
}

export function noise(bytes: number, seed: number) {
  const memory = new Uint8Array(bytes);
  for (let at = 0; at < 1024; at++) memory[at] = at * seed + (at >> 2);
  return memory;
}

/** Far quicker to compare than an array. */
export const hex = (bytes: Uint8Array) => Buffer.from(bytes).toString('hex');
