import fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import { Interpreter } from '../../../tests/support/interpret-ir.ts';
import { inputsOf, kernelText } from '../../../tests/support/same-meaning.ts';
import { INT_BINARY_OPS } from '../ir.ts';
import { parseModule } from '../parse.ts';
import { instructionsOf } from '../rewrite.ts';
import { verifyModule } from '../verify.ts';
import { simplify } from './simplify.ts';

vi.setConfig({ testTimeout: 120_000 });

const PREDICATES = ['eq', 'ne', 'ugt', 'uge', 'ult', 'ule', 'sgt', 'sge', 'slt', 'sle'];

/** A number picks an earlier value, counting back, and a string is a constant. */
const operand = fc.oneof(
  fc.nat(2),
  fc.nat(2),
  fc.constantFrom('0', '1', '2', '3', '4', '7', '15', '-16', '127', '-128', '-1'),
);
const step = fc.record({
  form: fc.constantFrom('binary', 'binary', 'binary', 'flag', 'negated', 'select', 'narrow'),
  op: fc.constantFrom(...INT_BINARY_OPS),
  predicate: fc.constantFrom(...PREDICATES),
  operands: fc.tuple(operand, operand, operand),
});

function functionOf(steps): string {
  const lines = steps.flatMap(({ form, op, predicate, operands }, index) => {
    const n = index + 2;
    const [a, b, c] = operands.map((each) => (typeof each === 'string' ? each : `%v${Math.max(n - 1 - each, 0)}`));
    const test = `%t${n} = icmp ${predicate} i8 ${a}, ${b}`;
    return {
      binary: [`%v${n} = ${op} i8 ${a}, ${b}`],
      flag: [test, `%v${n} = zext i1 %t${n} to i8`],
      negated: [test, `%u${n} = xor i1 %t${n}, true`, `%v${n} = sext i1 %u${n} to i8`],
      select: [test, `%v${n} = select i1 %t${n}, i8 ${c}, i8 ${b}`],
      narrow: [`%t${n} = trunc i8 ${a} to i4`, `%v${n} = zext i4 %t${n} to i8`],
    }[form];
  });
  return `define i8 @f(i8 %v0, i8 %v1) {\nentry:\n  ${lines.join('\n  ')}\n  ret i8 %v${steps.length + 1}\n}\n`;
}

it('keeps the value of any expression', () => {
  const byte = inputsOf('i8').map((bits) => BigInt.asUintN(8, bits));
  const inputs = fc.array(fc.tuple(byte, byte), { minLength: 8 });
  const property = fc.property(fc.array(step, { minLength: 1, maxLength: 5 }), inputs, (steps, pairs) => {
    const [before, after] = [parseModule(functionOf(steps)), parseModule(functionOf(steps))];
    simplify(after.functions[0]);
    verifyModule(after);
    return pairs.every((pair) => {
      const [expected, actual] = [before, after].map((module) => new Interpreter(module, new Uint8Array()));
      return expected.call('f', pair) === actual.call('f', pair) || expected.sawPoison;
    });
  });
  fc.assert(property, { numRuns: 4000 });
});

function opsAfterSimplifying(body: string): string[] {
  const [kernel] = parseModule(kernelText(['i32'], body)).functions;
  simplify(kernel);
  return instructionsOf(kernel).map((each) => each.callee ?? each.op);
}

it('removes repeats, useless masks, branches on constants and dead cycles', () => {
  const body = `%x = lshr i32 %a, 24
    %y = lshr i32 %a, 24
    %masked = and i32 %y, 255
    %same = icmp eq i32 %x, %masked
    br i1 %same, label %done, label %spin
    spin:
    %i = phi i32 [ 0, %entry ], [ %next, %spin ]
    %next = add i32 %i, 1
    br label %spin
    done:
    store i32 %masked, ptr %p, align 4`;
  expect(opsAfterSimplifying(body)).toEqual(['load', 'lshr', 'store', 'ret']);
});

it('keeps shuffles, atomic loads and unknown calls whose results are unused', () => {
  const body = `%id = call i32 @__syclpad_global_id(i32 0)
    %x = call i32 @__syclpad_sub_group_shuffle(i32 1, i32 2)
    %y = call i32 @__syclpad_sub_group_shuffle(i32 1, i32 2)
    %z = load atomic i32, ptr %p acquire, align 4
    %w = call i32 @other()`;
  const shuffle = '__syclpad_sub_group_shuffle';
  expect(opsAfterSimplifying(body)).toEqual([shuffle, shuffle, 'load', 'other', 'ret']);
});
