import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { Interpreter } from '../../../tests/support/interpret-ir.ts';
import { LACKS_EVERYTHING } from '../../../tests/support/legal-ir.ts';
import { expectSameMeaning, expectSameResult, inputsOf, kernelText } from '../../../tests/support/same-meaning.ts';
import { parseModule } from '../parse.ts';
import { printModule } from '../print.ts';
import { instructionsOf } from '../rewrite.ts';
import { legalize } from './legalize.ts';

vi.setConfig({ testTimeout: 120_000 });

const BYTES = inputsOf('bytes');
const legalized = (module) => legalize(module, { entryPoints: ['kernel'], ...LACKS_EVERYTHING });

describe('vectors and aggregates', () => {
  it('reinterprets bits across lanes', () => {
    const types = ['i96', '<3 x float>', '<12 x i8>', '<2 x i48>', '<96 x i1>'];
    for (const [from, to] of types.flatMap((from) => types.map((to) => [from, to]))) {
      expectSameResult([from], to, `%r = bitcast ${from} %a to ${to}`, 5);
    }
    expectSameResult(['double'], '<2 x float>', '%r = bitcast double %a to <2 x float>');
  });

  it('works lane by lane', () => {
    const v = '<4 x i16>';
    expectSameResult(
      [v, v, 'i2'],
      '<3 x i64>',
      `%less = icmp slt ${v} %a, %b
       %sum = add ${v} %a, <i16 1, i16 2, i16 3, i16 4>
       %size = call ${v} @llvm.abs.v4i16(${v} %b, i1 false)
       %chosen = select <4 x i1> %less, ${v} %sum, ${v} %size
       %lane = extractelement ${v} %b, i2 %c
       %moved = insertelement ${v} %chosen, i16 %lane, i2 %c
       %last = insertelement ${v} %moved, i16 9, i32 3
       %frozen = freeze ${v} %last
       %mixed = shufflevector ${v} %frozen, ${v} %moved, <3 x i32> <i32 7, i32 0, i32 3>
       %r = sext <3 x i16> %mixed to <3 x i64>`,
    );
    const pair = `{ ${v}, <4 x i1> }`;
    expectSameResult([v, v], pair, `%r = call ${pair} @llvm.sadd.with.overflow.v4i16(${v} %a, ${v} %b)`);
  });

  it('reduces', () => {
    for (const name of ['add', 'mul', 'and', 'or', 'xor', 'smin', 'smax', 'umin', 'umax']) {
      expectSameResult(['<4 x i8>'], 'i8', `%r = call i8 @llvm.vector.reduce.${name}.v4i8(<4 x i8> %a)`);
    }
    const v = '<3 x float>';
    expectSameResult(['float', v], 'float', `%r = call float @llvm.vector.reduce.fadd.v3f32(float %a, ${v} %b)`);
    expectSameResult([v], 'float', `%r = call float @llvm.vector.reduce.fmaximum.v3f32(${v} %a)`);
  });

  it('carries nested aggregates round a loop', () => {
    const s = '{ i8, [2 x { i16, double }] }';
    expectSameResult(
      ['i16', 'double'],
      s,
      `%start = insertvalue ${s} zeroinitializer, double %b, 1, 0, 1
       br label %again
       again:
       %state = phi ${s} [ %start, %entry ], [ %r, %again ]
       %count = extractvalue ${s} %state, 0
       %first = extractvalue ${s} %state, 1, 0
       %shifted = insertvalue ${s} %state, { i16, double } %first, 1, 1
       %changed = insertvalue ${s} %shifted, i16 %a, 1, 0, 0
       %next = add i8 %count, 1
       %r = insertvalue ${s} %changed, i8 %next, 0
       %more = icmp ult i8 %next, 2
       br i1 %more, label %again, label %done
       done:`,
    );
  });
});

describe('memory', () => {
  it.each(['i16', 'i24', 'float', 'ptr', 'i56', 'i64', 'double', 'i128', '<3 x i16>', '<{ i8, i32, i64 }>'])(
    'moves a %s at any alignment',
    (type) => {
      for (const align of [1, 2, 4, 8]) {
        const body = `%from = getelementptr i8, ptr %p, i32 ${align}
          %to = getelementptr i8, ptr %p, i32 ${32 + align}
          %v = load ${type}, ptr %from, align ${align}
          store ${type} %v, ptr %to, align ${align}`;
        expectSameMeaning(kernelText([], body), [BYTES, BYTES], 10);
      }
    },
  );

  it.each(['memcpy', 'memmove', 'memset'])('expands %s of any length and overlap', (name) => {
    for (const align of [1, 2, 8]) {
      for (const length of [0, 7, 23, 131, '%length']) {
        const source = name === 'memset' ? 'i8 %byte' : `ptr align ${align} %from`;
        const body = `%byte = trunc i32 %b to i8
          %down = and i32 %a, ${32 - align}
          %up = and i32 %b, ${32 - align}
          %length = and i32 %c, 63
          %from = getelementptr i8, ptr %p, i32 %down
          %to = getelementptr i8, ptr ${name === 'memcpy' ? '%far' : '%p'}, i32 %up
          call void @llvm.${name}.p0.i32(ptr align ${align} %to, ${source}, i32 ${length}, i1 false)`;
        const text = kernelText(['i32', 'i32', 'i32'], `%far = getelementptr i8, ptr %p, i32 256\n${body}`);
        const noise = fc.noBias(fc.bigInt(0n, 2n ** 256n));
        expectSameMeaning(text, [noise, noise, noise, noise, noise], length === '%length' ? 40 : 4);
      }
    }
  });

  it('copies by words where the alignment is known', () => {
    const body = `%bytes = shl i32 %a, 2
      call void @llvm.memmove.p0.p0.i32(ptr align 4 %out, ptr align 4 %p, i32 %bytes, i1 false)`;
    const [kernel] = legalized(parseModule(kernelText(['i32'], body))).functions;
    const stores = instructionsOf(kernel).filter(({ op }) => op === 'store');
    expect(stores.map(({ operands }) => operands[0].type.bits)).toEqual([32]);
  });

  it('masks a pointer', () => {
    const body = `%q = getelementptr i8, ptr %p, i32 %a\n%r = call ptr @llvm.ptrmask.p0.i32(ptr %q, i32 %b)`;
    expectSameResult(['i32', 'i32'], 'ptr', body);
  });
});

describe('atomics', () => {
  const INTEGER_OPERATIONS = ['xchg', 'add', 'sub', 'and', 'nand', 'or', 'xor', 'max', 'min', 'umax', 'umin'];

  it.each([
    ['i8', 1, INTEGER_OPERATIONS],
    ['i16', 2, INTEGER_OPERATIONS],
    ['i32', 4, ['nand']],
    ['i64', 8, ['nand', 'add']],
    ['float', 4, ['xchg', 'fadd', 'fsub', 'fmin', 'fmax']],
    ['double', 8, ['xchg', 'fadd', 'fsub', 'fmin', 'fmax']],
  ])('of %s give the old value and spare their neighbours', (type, size, operations) => {
    const order = `seq_cst, align ${size}`;
    const isInteger = type.startsWith('i');
    const bodies = [
      ...operations.map((operation) => `%r = atomicrmw ${operation} ptr %q, ${type} %b ${order}`),
      `%r = load atomic ${type}, ptr %q ${order}\nstore atomic ${type} %b, ptr %q ${order}`,
    ];
    const swap = `%s = cmpxchg ptr %q, ${type} %a, ${type} %b seq_cst ${order}\n%r = extractvalue { ${type}, i1 } %s, 0`;
    for (const body of isInteger ? [...bodies, swap] : bodies) {
      const text = kernelText(
        [type, type, 'i32'],
        `%offset = and i32 %c, ${3 & -size}
         %q = getelementptr i8, ptr %p, i32 %offset
         ${body}
         store ${type} %r, ptr %out, align 8`,
      );
      const number = fc.integer().map((bits) => BigInt(bits & 0xbfffffff) << (size === 8 ? 32n : 0n));
      expectSameMeaning(text, isInteger ? [BYTES, inputsOf(type), BYTES] : [number, number, BYTES], 30);
    }
  });

  it('try again when another work-item got there first', () => {
    const module = legalized(parseModule(kernelText([], '%r = atomicrmw fadd ptr %p, float 1.0 monotonic, align 4')));
    const cell = new Float32Array([10, 0]);
    const interpreter = new Interpreter(module, new Uint8Array(cell.buffer));
    const interference = [0, 100, 0, 1000];
    interpreter.onAccess = (_pointer, _address, isWrite) => (cell[0] += isWrite ? 0 : (interference.shift() ?? 0));
    interpreter.call('kernel', [0n]);
    expect(cell[0]).toBe(111);
  });
});

describe('calls', () => {
  const LIBRARY = `
define i64 @scale(i8 %by, i64 %x, double %y) {
entry:
  %wide = sext i8 %by to i64
  %whole = fptosi double %y to i64
  %product = mul i64 %x, %wide
  %sum = add i64 %product, %whole
  ret i64 %sum
}
define { i16, i1 } @divide(i16 %x, ptr %rest) {
entry:
  %slot = alloca i16, align 2
  store i16 %x, ptr %slot, align 2
  %small = icmp ult i16 %x, 2
  br i1 %small, label %early, label %late
early:
  ret { i16, i1 } { i16 7, i1 true }
late:
  call void @copy(ptr %rest, ptr %slot)
  %half = lshr i16 %x, 1
  %pair = insertvalue { i16, i1 } zeroinitializer, i16 %half, 0
  ret { i16, i1 } %pair
}
define void @copy(ptr %to, ptr %from) {
entry:
  %v = load i16, ptr %from, align 2
  store i16 %v, ptr %to, align 2
  ret void
}
`;

  it('keep their meaning when signatures change or bodies are inlined', () => {
    const body = `%by = trunc i16 %a to i8
      %scaled = call i64 @scale(i8 %by, i64 %b, double 2.5)
      store i64 %scaled, ptr %p, align 8
      %first = call { i16, i1 } @divide(i16 %a, ptr %in1)
      %half = extractvalue { i16, i1 } %first, 0
      %second = call { i16, i1 } @divide(i16 %half, ptr %p)
      store { i16, i1 } %second, ptr %out, align 2`;
    expectSameMeaning(kernelText(['i16', 'i64'], body) + LIBRARY, [inputsOf('i16'), inputsOf('i64')]);
  });

  it('leave only what is used, callees first, and the input as it was', () => {
    const body = '%r = call i64 @scale(i8 3, i64 %a, double 1.0)\nstore i64 %r, ptr %out, align 8';
    const module = parseModule(kernelText(['i64'], body) + LIBRARY);
    const before = printModule(module);
    const { functions } = legalize(module, { entryPoints: ['kernel'], splitInt64: true });
    expect(functions.map(({ name }) => name)).toEqual(['__syclpad_multiply_high', 'scale', 'kernel']);
    expect(printModule(module)).toBe(before);
  });
});

describe('source locations', () => {
  const location = { file: 'main.cpp', line: 12, column: 3 };
  const located = (text) => {
    const module = parseModule(text);
    for (const instruction of module.functions.flatMap(instructionsOf)) instruction.location = location;
    return module;
  };

  it('stay on all that an instruction becomes', () => {
    const body = `%r = sdiv i128 %a, %b
      store i128 %r, ptr %out, align 1
      %old = atomicrmw add ptr %p, i8 1 monotonic, align 1`;
    const kernel = legalized(located(kernelText(['i128', 'i128'], body))).functions.at(-1);
    expect(new Set(instructionsOf(kernel).map((each) => each.location))).toEqual(new Set([location]));
  });

  it('name the line of an intrinsic that no device has', () => {
    expect(() => legalized(located(kernelText([], '%r = call i64 @llvm.readcyclecounter()')))).toThrow(
      "main.cpp:12:3: error: the compiler intrinsic 'llvm.readcyclecounter' is not supported",
    );
  });
});
