import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Interpreter } from '../../../../tests/support/interpret-ir.ts';
import { Intrinsic } from '../../../ir/intrinsics.ts';
import { parseModule } from '../../../ir/parse.ts';
import { instructionsOf } from '../../../ir/rewrite.ts';
import { verifyModule } from '../../../ir/verify.ts';
import { inLanes, LANES } from './index.ts';

const NAMES = ['u', 'a', 'v'];
const STEPS = 400;

/**
 * A kernel with any control flow, whose phis carry a value that starts uniform, one that starts as the id and one that
 * varies. Each block changes them, stores them, and branches on one.
 */
function kernelOf(shape: { next: number[]; on: number; salt: number; usesEarlier: boolean }[]) {
  const successors = shape.map(({ next }, n) => [n + 1, ...next.map((to) => to % (shape.length + 1))]);
  const phis = (n: number) =>
    NAMES.map((name) => {
      const incoming = successors.flatMap((to, from) => (to.includes(n) ? `[ %${name}${from}, %b${from} ]` : []));
      return `%p${name}${n} = phi i32 ${[...incoming, ...(n === 0 ? [`[ %${name}, %entry ]`] : [])].join(', ')}`;
    });
  const keep = (n: number, value: string) => [
    `%old${n} = load i32, ptr %own, align 4`,
    `%mixed${n} = mul i32 %old${n}, 31`,
    `%new${n} = add i32 %mixed${n}, ${value}`,
    `store i32 %new${n}, ptr %own, align 4`,
  ];
  const blocks = shape.flatMap(({ on, salt, usesEarlier }, n) => {
    const [first, ...others] = successors[n].map((to) => `label %b${to}`);
    return [
      `b${n}:`,
      ...phis(n),
      `%um${n} = mul i32 %pu${n}, 5`,
      `%u${n} = add i32 %um${n}, ${salt}`,
      `%a${n} = add i32 %pa${n}, ${usesEarlier ? '%u0' : salt}`.replace(/^(%a0 .*)%u0/, '$1%pu0'),
      `%vm${n} = mul i32 %pv${n}, 13`,
      `%v${n} = xor i32 %vm${n}, %a${n}`,
      `%at${n} = and i32 %a${n}, 15`,
      `%from${n} = getelementptr i32, ptr %table, i32 %at${n}`,
      `%read${n} = load i32, ptr %from${n}, align 4`,
      `%all${n} = add i32 %read${n}, %u${n}`,
      ...keep(n, `%all${n}`),
      `%high${n} = lshr i32 %${NAMES[on]}${n}, ${on}`,
      `%c${n} = urem i32 %high${n}, 3`,
      `%t${n} = icmp ne i32 %c${n}, 0`,
      [`br ${first}`, `br i1 %t${n}, ${first}, ${others[0]}`][others.length] ??
        `switch i32 %c${n}, ${first} [\n${others.map((label, index) => `    i32 ${index}, ${label}\n`).join('')}  ]`,
    ];
  });
  const last = shape.length;
  const lines = [
    'entry:',
    `%a = call i32 @${Intrinsic.globalId}(i32 0)`,
    '%u = load i32, ptr %arguments, align 4',
    '%v = mul i32 %a, %a',
    '%table = getelementptr i8, ptr %arguments, i32 16',
    '%outputs = getelementptr i8, ptr %arguments, i32 128',
    '%own = getelementptr i32, ptr %outputs, i32 %a',
    'br label %b0',
    ...blocks,
    `b${last}:`,
    ...phis(last),
    `%ua = xor i32 %pu${last}, %pa${last}`,
    `%sum = add i32 %ua, %pv${last}`,
    // Straight from the first block, and so from its last round if it is in a loop.
    `%end = add i32 %sum, ${shape[0].usesEarlier ? '%u0' : '0'}`,
    ...keep(last, '%end'),
    'ret void',
  ];
  const body = lines.map((line) => (line.endsWith(':') ? line : `  ${line}`)).join('\n');
  return parseModule(`define void @kernel(ptr %arguments) {\n${body}\n}\n`).functions[0];
}

class Endless extends Error {}

function memoryAfter(fn, firstIds: number[], seed: number, mostAccesses: number) {
  const memory = Uint8Array.from({ length: 512 }, (_, at) => (at * seed + (at >> 2)) & 0xff);
  for (const id of firstIds) {
    const interpreter = new Interpreter({ functions: [fn] }, memory, { [Intrinsic.globalId]: () => BigInt(id) });
    let accesses = 0;
    interpreter.onAccess = () => {
      if (++accesses > mostAccesses) throw new Endless();
    };
    interpreter.call('kernel', [16n]);
  }
  return memory;
}

const block = fc.record({
  next: fc.array(fc.nat(60), { maxLength: 2 }),
  on: fc.constantFrom(0, 0, 1, 2),
  salt: fc.nat(20),
  usesEarlier: fc.boolean(),
});

test('lanes leave the memory that work-items leave one by one, whatever the control flow', () => {
  const ids = Array.from({ length: 2 * LANES }, (_, id) => id);
  const check = (shape, seed: number) => {
    const kernel = kernelOf(shape);
    const lanes = inLanes(kernel, () => true);
    fc.pre(lanes !== undefined);
    verifyModule({ functions: [lanes] });
    let expected;
    try {
      expected = memoryAfter(kernel, ids, seed, STEPS);
    } catch (error) {
      fc.pre(!(error instanceof Endless));
      throw error;
    }
    expect(memoryAfter(lanes, [0, LANES], seed, LANES * LANES * STEPS)).toEqual(expected);
  };
  fc.assert(fc.property(fc.array(block, { minLength: 1, maxLength: 7 }), fc.nat(255), check), { numRuns: 150 });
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
  const lanes = inLanes(guardedLoop('%unused = add i32 %k, %id'), () => true);
  expect(instructionsOf(lanes).filter(({ op }) => op === 'load')).toHaveLength(2);
});

test.each([
  `call void @${Intrinsic.workGroupBarrier}()`,
  '%old = atomicrmw xchg ptr %p, i32 1 acquire, align 4',
  '%seen = load volatile i32, ptr %p, align 4',
])('lanes that could wait for one another are refused: %s', (inside) => {
  expect(inLanes(guardedLoop(inside), () => true)).toBeUndefined();
});
