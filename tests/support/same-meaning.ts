/** Judges legalisation by running a kernel before and after it. */
import fc from 'fast-check';
import { expect } from 'vitest';
import type { IrFunction, Module } from '../../engine/ir/ir.ts';
import { parseModule } from '../../engine/ir/parse.ts';
import { legalize, passesFor } from '../../engine/ir/passes/legalize.ts';
import { int64Functions } from '../../engine/ir/passes/wide-arithmetic.ts';
import { cloneFunction } from '../../engine/ir/rewrite.ts';
import { F32, F64, I64 } from '../../engine/ir/types.ts';
import { verifyModule } from '../../engine/ir/verify.ts';
import { Interpreter, type Externals } from './interpret-ir.ts';
import { evaluateScalar, floatRelation, fromNumber, toNumber } from './interpret-scalars.ts';
import { brokenPromises, LACKS_EVERYTHING, type Lacks } from './legal-ir.ts';

/** A kernel's three inputs lie this far apart, from address 0. */
const SLOT_BYTES = 32;
const DATA_BYTES = 512;
const TARGETS: Lacks[] = [
  {},
  LACKS_EVERYTHING,
  { splitInt64: true },
  { softenDoubles: true, widenNarrowIntegers: true },
];

/** For each function of the soft-double library: its result, its parameters, and the operation that it does. */
const SOFT_DOUBLE = {
  ...Object.fromEntries(['add', 'mul', 'div'].map((name) => [name, ['i64', 'i64, i64', `f${name}`, F64, F64]])),
  ...Object.fromEntries(
    ['sqrt', 'floor', 'ceil', 'trunc', 'rint'].map((name) => [name, ['i64', 'i64', name, F64, F64]]),
  ),
  fma: ['i64', 'i64, i64, i64', 'fma', F64, F64],
  compare: ['i32', 'i64, i64'],
  from_f32: ['i64', 'i32', 'fpext', F32, F64],
  from_i64: ['i64', 'i64', 'sitofp', I64, F64],
  from_u64: ['i64', 'i64', 'uitofp', I64, F64],
  to_f32: ['i32', 'i64', 'fptrunc', F64, F32],
  to_i64: ['i64', 'i64', 'fptosi.sat', F64, I64],
  to_u64: ['i64', 'i64', 'fptoui.sat', F64, I64],
};

const softDoubleStubs: IrFunction[] = parseModule(
  Object.entries(SOFT_DOUBLE)
    .map(([name, [result, parameters]]) => {
      const named = parameters.split(', ').map((type, index) => `${type} %p${index}`);
      return `define ${result} @__syclpad_f64_${name}(${named.join(', ')}) {\nentry:\n  unreachable\n}\n`;
    })
    .join(''),
).functions;

const softDouble: Externals = {
  ...Object.fromEntries(
    Object.entries(SOFT_DOUBLE).map(([name, [, , operation, from, to]]) => [
      `__syclpad_f64_${name}`,
      (...operands: bigint[]) => BigInt.asUintN(64, evaluateScalar(operation, from, to, operands)),
    ]),
  ),
  __syclpad_f64_compare: (a, b) =>
    ({ eq: 1n, gt: 2n, lt: 4n, uno: 8n })[floatRelation(toNumber(a, F64), toNumber(b, F64))],
};

/** Bit patterns of a type, rich in the edges of its range, in small values, and in ties of rounding. */
export function inputsOf(type: string): fc.Arbitrary<bigint> {
  if (type === 'float' || type === 'double') {
    const format = type === 'float' ? F32 : F64;
    const edges = [0, -0, 1, -1, 0.5, 2.5, NaN, Infinity, -Infinity, 1e-40, -1e-310];
    const nearPower = fc
      .tuple(fc.constantFrom(1, -1), fc.constantFrom(7, 8, 23, 31, 32, 33, 52, 63, 64, 100, 127), fc.bigInt(-1n, 1n))
      .map(([sign, power, step]) => fromNumber(sign * 2 ** power, format) + step);
    const ordinary = fc
      .tuple(fc.integer(), fc.integer({ min: -33, max: 33 }))
      .map(([digits, power]) => (digits / 3) * 2 ** power);
    const numbers = fc.oneof(fc.constantFrom(...edges), ordinary).map((value) => fromNumber(value, format));
    const signalling = fc.constant(fromNumber(Infinity, format) + 1n);
    return fc.oneof(numbers, numbers, nearPower, fc.oneof(signalling, inputsOf(`i${format.bits}`)));
  }
  const bits = /^i\d+$/.test(type) ? Number(type.slice(1)) : 8 * SLOT_BYTES;
  const bit = fc.bigInt(0n, BigInt(bits - 1));
  const any = fc.noBias(fc.bigInt(0n, (1n << BigInt(bits)) - 1n));
  return fc.oneof(
    any,
    bit,
    fc.bigInt(-2n, 2n),
    fc.tuple(any, bit).map(([value, shift]) => value >> shift),
    fc
      .tuple(fc.oneof(bit, fc.constant(BigInt(bits - 1))), fc.bigInt(-1n, 1n))
      .map(([shift, step]) => (1n << shift) + step),
    fc
      .tuple(bit, fc.constantFrom(24n, 53n), fc.bigInt(-1n, 1n))
      .map(([shift, precision, step]) => (1n << shift) + ((1n << shift) >> precision) + step),
  );
}

function run(module: Module, inputs: bigint[]) {
  const memory = new Uint8Array(2 * DATA_BYTES);
  inputs.forEach((value, slot) => {
    for (let byte = 0; byte < SLOT_BYTES; byte++)
      memory[slot * SLOT_BYTES + byte] = Number((value >> BigInt(8 * byte)) & 0xffn);
  });
  const interpreter = new Interpreter(module, memory, softDouble);
  interpreter.call('kernel', [0n]);
  return { data: Buffer.from(memory.subarray(0, DATA_BYTES)).toString('hex'), isDefined: !interpreter.sawPoison };
}

function verifyEachPass(module: Module): void {
  const copy = { functions: [...module.functions, ...int64Functions()].map(cloneFunction) };
  for (const pass of passesFor({ entryPoints: [], ...LACKS_EVERYTHING })) {
    copy.functions.forEach((fn) => pass(fn));
    verifyModule(copy);
  }
}

/** `text` defines `void @kernel(ptr)`, which must leave the same memory on every kind of target. */
export function expectSameMeaning(text: string, inputs: fc.Arbitrary<bigint>[], numRuns = 40): void {
  const { functions } = parseModule(text);
  const original = { functions: [...functions, ...softDoubleStubs] };
  verifyModule(original);
  if (functions.length === 1) verifyEachPass(original);
  const versions = TARGETS.map((lacks) => {
    const module = legalize(original, { entryPoints: ['kernel'], ...lacks });
    verifyModule(module);
    expect(brokenPromises(module, lacks), text).toEqual([]);
    return module;
  });
  const property = fc.property(fc.tuple(...inputs), (values) => {
    const { data, isDefined } = run(original, values);
    fc.pre(isDefined);
    for (const [index, module] of versions.entries()) {
      const found = run(module, values).data;
      if (found !== data) expect(found, `${text} for ${JSON.stringify(TARGETS[index])}`).toBe(data);
    }
  });
  fc.assert(property, { numRuns, includeErrorInReport: true });
}

/** A kernel whose body has the inputs as `%a`, `%b` and `%c`, and may write from `%out` on. */
export function kernelText(types: string[], body: string): string {
  const loads = types.map(
    (type, slot) => `  %in${slot} = getelementptr i8, ptr %p, i32 ${slot * SLOT_BYTES}
  %${'abc'[slot]} = load ${type}, ptr %in${slot}, align 32\n`,
  );
  const lines = body
    .trim()
    .split('\n')
    .map((line) => line.trim())
    .map((line) => (line.endsWith(':') ? line : `  ${line}`));
  return `define void @kernel(ptr %p) {
entry:
${loads.join('')}  %out = getelementptr i8, ptr %p, i32 128
${lines.join('\n')}
  ret void
}
`;
}

/** `body` computes `%r`. One NaN is as good as another. */
export function expectSameResult(types: string[], resultType: string, body: string, numRuns?: number): void {
  const store =
    resultType === 'float' || resultType === 'double'
      ? `%nan = fcmp uno ${resultType} %r, %r
         %plain = select i1 %nan, ${resultType} 7.0, ${resultType} %r
         store ${resultType} %plain, ptr %out, align 32`
      : `store ${resultType} %r, ptr %out, align 32`;
  expectSameMeaning(kernelText(types, `${body}\n${store}`), types.map(inputsOf), numRuns);
}
