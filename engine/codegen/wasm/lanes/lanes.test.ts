import fc from 'fast-check';
import { expect, test } from 'vitest';
import { boundedInterpreter, hex, noise, unlessEndless } from '../../../../tests/support/bounded-runs.ts';
import { flowKernel, flowShapes, kernelOf } from '../../../../tests/support/flow-kernels.ts';
import { FIXED_FOR_AN_ITEM, Intrinsic } from '../../../ir/intrinsics.ts';
import { parseModule } from '../../../ir/parse.ts';
import { instructionsOf } from '../../../ir/rewrite.ts';
import { verifyModule } from '../../../ir/verify.ts';
import { inLanes } from './index.ts';
import { WIDTHS } from './worth.ts';

const STEPS = 400;
const ARGUMENTS = 16;
const width = fc.constantFrom(...WIDTHS);
const idsFrom = (first: number, count: number) => Array.from({ length: count }, (_, index) => first + index);

function call(fn, memory: Uint8Array, id: number, mostAccesses = STEPS) {
  const externals = {
    ...Object.fromEntries(FIXED_FOR_AN_ITEM.map((intrinsic) => [intrinsic, () => 0n])),
    [Intrinsic.globalId]: () => BigInt(id),
  };
  return boundedInterpreter([fn], memory, mostAccesses, externals).call('kernel', [BigInt(ARGUMENTS)]);
}

function memoryAfter(fn, memory: Uint8Array, ids: number[], mostAccesses?: number) {
  const copy = memory.slice();
  for (const id of ids) call(fn, copy, id, mostAccesses);
  return hex(copy.subarray(0, 256));
}

test('lanes leave the memory that work-items leave one by one, whatever the control flow', () => {
  const check = (shape, seed: number, width: number) => {
    const kernel = flowKernel(shape);
    const lanes = inLanes(kernel, [], () => width);
    fc.pre(lanes !== undefined);
    verifyModule({ functions: [lanes.run] });
    const memory = noise(4096, seed);
    fc.pre(call(lanes.test, memory, 0) === 1n);
    const expected = unlessEndless(() => memoryAfter(kernel, memory, idsFrom(0, width)));
    expect(memoryAfter(lanes.run, memory, [0], 8 * width * STEPS)).toEqual(expected);
  };
  const shapes = flowShapes([0, 0, 1, 2], ['nothing', 'nothing', 'call', 'atomic', 'private', 'otherTypes']);
  fc.assert(fc.property(shapes, fc.nat(255), width, check), { numRuns: 100 });
});

/** Each takes `%x`, which counts along the lanes, and `%y`, and gives `%z`. */
const AT_EDGES = [
  ...'eq ne ult ule ugt uge slt sle sgt sge'.split(' ').flatMap((predicate) => [
    [`%c = icmp ${predicate} i32 %x, %y`, '%z = select i1 %c, i32 %x, i32 %y'],
    [`%c = icmp ${predicate} i32 %y, %x`, '%z = select i1 %c, i32 5, i32 %x'],
    [`%c = icmp ${predicate} i32 %x, %id`, '%z = zext i1 %c to i32'],
  ]),
  ...['udiv', 'sdiv', 'urem', 'srem'].flatMap((op) => ['%y', '96'].map((by) => [`%z = ${op} i32 %x, ${by}`])),
  ...['lshr i32 %x, 6', 'ashr i32 %x, 6', 'and i32 %x, 63', 'and i32 %x, -64', 'xor i32 %x, -1'].map((each) => [
    `%z = ${each}`,
  ]),
  ...['smin', 'smax', 'umin', 'umax', 'usub.sat'].flatMap((name) =>
    ['i32 %x, i32 %y', 'i32 %y, i32 %x'].map((operands) => [`%z = call i32 @llvm.${name}.i32(${operands})`]),
  ),
];

test('lanes are right wherever their test passes, even where numbers wrap around', () => {
  const nearAnEdge = fc
    .tuple(fc.constantFrom(0, 2 ** 31), fc.integer({ min: -70, max: 70 }))
    .map(([edge, by]) => edge + by);
  const outcomes = new Set();
  const check = (lines: string[], stride: number, start: number, y: number, width: number) => {
    fc.pre(y !== 0 && y !== -1);
    const kernel = kernelOf([
      'entry:',
      `%id = call i32 @${Intrinsic.globalId}(i32 0)`,
      '%start = load i32, ptr %arguments, align 4',
      '%second = getelementptr i8, ptr %arguments, i32 4',
      '%y = load i32, ptr %second, align 4',
      `%far = mul i32 %id, ${stride}`,
      '%x = add i32 %far, %start',
      ...lines,
      '%own = getelementptr i32, ptr %arguments, i32 %id',
      'store i32 %z, ptr %own, align 4',
      'ret void',
    ]);
    const lanes = inLanes(kernel, kernel.parameters, () => width);
    [lanes.run, lanes.test].forEach((fn) => verifyModule({ functions: [fn] }));
    const memory = new Uint8Array(4096);
    new Uint32Array(memory.buffer, ARGUMENTS).set([start, y]);
    const passes = call(lanes.test, memory, 2) === 1n;
    outcomes.add(passes);
    if (passes) expect(memoryAfter(lanes.run, memory, [2])).toEqual(memoryAfter(kernel, memory, idsFrom(2, width)));
  };
  const strides = fc.constantFrom(1, -1, 2, 4);
  fc.assert(fc.property(fc.constantFrom(...AT_EDGES), strides, nearAnEdge, nearAnEdge, width, check), { numRuns: 600 });
  expect(outcomes.size).toBe(2);
});

test('a bounds check and a clamped index cost the lanes neither a mask nor a gather', () => {
  const kernel = kernelOf([
    'entry:',
    `%id = call i32 @${Intrinsic.globalId}(i32 0)`,
    '%n = load i32, ptr %arguments, align 4',
    '%within = icmp ult i32 %id, %n',
    'br i1 %within, label %copy, label %end',
    'copy:',
    '%next = add i32 %id, 1',
    '%clamped = call i32 @llvm.umin.i32(i32 %next, i32 %n)',
    '%from = getelementptr i32, ptr %arguments, i32 %clamped',
    '%value = load i32, ptr %from, align 4',
    'store i32 %value, ptr %from, align 4',
    'br label %end',
    'end:',
    'ret void',
  ]);
  const { run } = inLanes(kernel, kernel.parameters, () => 4);
  const withVectors = instructionsOf(run).filter(({ result }) => result?.type.kind === 'vector');
  expect(withVectors.map(({ op }) => op)).toEqual(['load']);
});

const guardedLoop = (inside: string) =>
  parseModule(`define void @kernel(ptr %p) {
entry:
  %id = call i32 @${Intrinsic.globalId}(i32 0)
  %n = load i32, ptr %p, align 4
  %within = icmp ult i32 %id, %n
  br i1 %within, label %loop, label %end
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i32, ptr %p, i32 %k
  %shared = load i32, ptr %at, align 4
  ${inside}
  %next = add i32 %k, 1
  %again = icmp ult i32 %next, %shared
  br i1 %again, label %loop, label %end
end:
  ret void
}
`).functions[0];

test('a loop under a guard keeps its counter, and what it loads, in scalars', () => {
  const lanes = inLanes(guardedLoop('%unused = add i32 %k, %id'), [], () => 8).run;
  expect(instructionsOf(lanes).filter(({ op }) => op === 'load')).toHaveLength(2);
});

test.each([
  '%old = atomicrmw xchg ptr %p, i32 1 acquire, align 4\n  store i32 %old, ptr %at, align 4',
  '%seen = load atomic i32, ptr %p monotonic, align 4',
  '%seen = load volatile i32, ptr %p, align 4',
])('lanes that could wait for one another are refused: %s', (inside) => {
  expect(inLanes(guardedLoop(inside), [], () => 8)).toBeUndefined();
});
