import { expect, test, vi } from 'vitest';
import { runKernel } from '../../../tests/support/webgpu.ts';

vi.setConfig({ testTimeout: 120_000 });

/** Row `i` of the data has the operands `%a`, `%b` and `%c`, and then an i32 result for each expression. */
async function evaluate(type, rows, expressions) {
  const width = 3 + expressions.length;
  const data = new Uint32Array(rows.length * width);
  rows.forEach((row, index) => (type === 'float' ? new Float32Array(data.buffer) : data).set(row, index * width));
  const field = (index) => `%p${index} = getelementptr inbounds [${width} x i32], ptr %data, i32 %i, i32 ${index}`;
  const lines = [
    ...['a', 'b', 'c'].flatMap((name, index) => [field(index), `%${name} = load ${type}, ptr %p${index}, align 4`]),
    ...expressions.flatMap((expression, index) => [
      `%r${index} = ${expression}`,
      `%w${index} = ${/cmp/.test(expression) ? 'zext i1' : /^(fneg|fadd|fsub|fmul|call float|.itofp)/.test(expression) ? 'bitcast float' : 'bitcast i32'} %r${index} to i32`,
      field(3 + index),
      `store i32 %w${index}, ptr %p${3 + index}, align 4`,
    ]),
  ];
  await runKernel(`${lines.join('\n')}\nret void`, { global: [rows.length], data });
  return rows.map((_, index) => [...data.subarray(index * width + 3, (index + 1) * width)]);
}

const pairs = (values) => values.flatMap((a) => values.map((b) => [a, b, 0]));
const bitsOf = (number) => new Uint32Array(Float32Array.of(number).buffer)[0];

test('integer operations, also with constants that WGSL would refuse', async () => {
  const cases = {
    'sub i32 %a, %b': (a, b) => a - b,
    'add i32 %a, -7': (a) => a - 7,
    'mul i32 %a, %b': Math.imul,
    'sdiv i32 %a, -3': (a) => (a | 0) / -3,
    'srem i32 %a, 7': (a) => (a | 0) % 7,
    'urem i32 %a, %b': (a, b) => a % b,
    'ashr i32 %a, 31': (a) => a >> 31,
    'icmp slt i32 %a, %b': (a, b) => (a | 0) < (b | 0),
    'icmp sgt i32 %a, -2147483648': (a) => a !== 2 ** 31,
    'icmp uge i32 %a, %b': (a, b) => a >= b,
    'call i32 @llvm.smin.i32(i32 %a, i32 %b)': (a, b) => Math.min(a | 0, b | 0),
    'call i32 @llvm.ctlz.i32(i32 %a, i1 false)': Math.clz32,
    'uitofp i32 %a to float': bitsOf,
    'sitofp i32 %a to float': (a) => bitsOf(a | 0),
  };
  const undefinedCases = ['udiv i32 %a, 0', 'srem i32 %a, 0', 'shl i32 %a, 40', 'sdiv i32 -2147483648, -1'];
  const rows = pairs([
    1,
    2,
    77,
    2 ** 24 + 1,
    2 ** 31 - 1,
    2 ** 31,
    2 ** 31 + 129,
    0xc0000081,
    2 ** 32 - 9,
    2 ** 32 - 1,
  ]);
  const results = await evaluate('i32', rows, [...Object.keys(cases), ...undefinedCases]);
  expect(results.map((row) => row.slice(0, -undefinedCases.length))).toEqual(
    rows.map(([a, b]) => Object.values(cases).map((model) => model(a, b) >>> 0)),
  );
});

test('every comparison of floats, with NaNs and infinities', async () => {
  const relations = {
    eq: (a, b) => a === b,
    ne: (a, b) => a < b || a > b,
    lt: (a, b) => a < b,
    le: (a, b) => a <= b,
    gt: (a, b) => a > b,
    ge: (a, b) => a >= b,
  };
  const unordered = (a, b) => Number.isNaN(a) || Number.isNaN(b);
  const cases = {
    'fcmp uno float %a, %b': unordered,
    'fcmp ord float %a, %b': (a, b) => !unordered(a, b),
    'fcmp olt float %a, 0x47EFFFFFE0000000': (a) => a < 3e38,
    'fcmp une float %a, 0x7FF8000000000000': () => true,
  };
  for (const [name, holds] of Object.entries(relations)) {
    for (const [right, fixed] of [['%b'], ['0.0', 0], ['0xFFF0000000000000', -Infinity]]) {
      cases[`fcmp o${name} float %a, ${right}`] = (a, b) => holds(a, fixed ?? b);
      cases[`fcmp u${name} float %a, ${right}`] = (a, b) => unordered(a, fixed ?? b) || holds(a, fixed ?? b);
    }
  }
  const rows = pairs([NaN, -Infinity, -1.5, -0, 0, 2, Infinity]);
  expect(await evaluate('float', rows, Object.keys(cases))).toEqual(
    rows.map(([a, b]) => Object.values(cases).map((model) => Number(model(a, b)))),
  );
});

test('signs, rounding and conversions of floats', async () => {
  const cases = {
    'fneg float %a': (a) => bitsOf(-a),
    'call float @llvm.fabs.f32(float %a)': (a) => bitsOf(Math.abs(a)),
    'fmul float %a, -0.0': (a) => bitsOf(a * -0),
    'call float @llvm.copysign.f32(float %a, float %b)': (a, b) => (bitsOf(a) % 2 ** 31) + (bitsOf(b) >>> 31) * 2 ** 31,
    'call float @llvm.minnum.f32(float 0x7FF8000000000000, float %a)': bitsOf,
    'call float @llvm.maxnum.f32(float %a, float 0x7FF8000000000000)': bitsOf,
    'call float @llvm.floor.f32(float %a)': (a) => bitsOf(Math.floor(a)),
    'call float @llvm.ceil.f32(float %a)': (a) => bitsOf(Math.ceil(a)),
    'call float @llvm.trunc.f32(float %a)': (a) => bitsOf(Math.trunc(a)),
    'call float @llvm.rint.f32(float %a)': (a) =>
      bitsOf(Math.abs(a % 1) === 0.5 ? 2 * Math.round(a / 2) : Math.round(a)),
    'fptosi float %a to i32': (a) => Math.trunc(a) >>> 0,
  };
  const rows = pairs([-(2 ** 31), -2.5, -0.25, -0, 0, 0.5, 1.5, 2.5, 8388607.5, 2 ** 31 - 128]);
  expect(await evaluate('float', rows, Object.keys(cases))).toEqual(
    rows.map(([a, b]) => Object.values(cases).map((model) => model(a, b))),
  );
});

test('no sum or product sees an earlier one, directly or through a choice', async () => {
  const shader = await runKernel(
    `%x = uitofp i32 %i to float
    %y = load float, ptr %data, align 4
    %product = fmul float %x, %y
    %again = fmul float %product, %y
    %sum = fadd float %x, %y
    %first = icmp eq i32 %i, 0
    %chosen = select i1 %first, float %sum, float %x
    %fused = call float @llvm.fmuladd.f32(float %x, float %y, float %again)
    %total = fsub float %chosen, %fused
    %tenth = fmul float %total, 0x3FB99999A0000000
    store float %tenth, ptr %data, align 4
    ret void`,
    { global: [1], data: new Float32Array(1) },
  );
  // The second product's left side, both sides of the difference, and the difference itself.
  expect(shader.match(/(?<!fn )as_is\(/g)).toHaveLength(4);
});

test('roundings that algebra would remove are kept', async () => {
  const round = Math.fround;
  const magic = 12582912;
  const cases = {
    [`fadd float %a, ${magic}.0`]: (a) => a + magic,
    [`fadd float %r0, -${magic}.0`]: (a) => round(a + magic) - magic,
    'fsub float %a, %b': (a, b) => a - b,
    'fadd float %r2, %b': (a, b) => round(a - b) + b,
    'fmul float %a, 0.0': (a) => a * 0,
    'fadd float %a, 0.0': (a) => a + 0,
    [`call float @llvm.fmuladd.f32(float %a, float 2.0, float ${magic}.0)`]: (a) => 2 * a + magic,
    [`fadd float %r6, -${magic}.0`]: (a) => round(2 * a + magic) - magic,
  };
  const rows = pairs([-0, -2.75, 0.125, 3, 2 ** 30]);
  expect(await evaluate('float', rows, Object.keys(cases))).toEqual(
    rows.map(([a, b]) => Object.values(cases).map((model) => bitsOf(model(a, b)))),
  );
});

test('comparisons side by side are not taken for a list of template arguments', async () => {
  const comparisons = ['icmp ugt i32 %a, %c', 'icmp ult i32 %a, %b', 'icmp eq i32 %b, 5'];
  const body = `
    ${['a', 'b', 'c'].map((name, at) => `%p${at} = getelementptr i32, ptr %data, i32 ${at}\n%${name} = load i32, ptr %p${at}, align 4`).join('\n')}
    ${comparisons.map((comparison, at) => `%is${at} = ${comparison}`).join('\n')}
    %chosen = select i1 %is2, i1 %is0, i1 %is1
    %word = zext i1 %chosen to i32
    store i32 %word, ptr %data, align 4
    ret void`;
  const data = Uint32Array.of(7, 5, 6);
  await runKernel(body, { global: [1], data });
  expect(data[0]).toBe(1);
});
