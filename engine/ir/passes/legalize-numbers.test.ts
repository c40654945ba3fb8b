import { describe, it, vi } from 'vitest';
import { expectSameResult } from '../../../tests/support/same-meaning.ts';
import { INT_BINARY_OPS } from '../ir.ts';

vi.setConfig({ testTimeout: 120_000 });

const INTEGERS = ['i1', 'i2', 'i8', 'i16', 'i24', 'i32', 'i33', 'i64', 'i65', 'i128'];
const FLOATS = [
  ['float', 'f32'],
  ['double', 'f64'],
];
const RELATIONS = ['gt', 'ge', 'lt', 'le'];
const widthOf = (type) => Number(type.slice(1));
const argumentsOf = (types) => types.map((type, index) => `${type} %${'abc'[index]}`).join(', ');
const expectSameCall = (resultType, callee, types, more = '') =>
  expectSameResult(types, resultType, `%r = call ${resultType} @llvm.${callee}(${argumentsOf(types)}${more})`);

describe.each(INTEGERS)('%s', (type) => {
  it('keeps its arithmetic and comparisons', () => {
    for (const op of INT_BINARY_OPS) expectSameResult([type, type], type, `%r = ${op} ${type} %a, %b`);
    for (const predicate of ['eq', 'ne', ...RELATIONS.flatMap((relation) => [`u${relation}`, `s${relation}`])]) {
      expectSameResult([type, type], 'i1', `%r = icmp ${predicate} ${type} %a, %b`, 30);
    }
  });

  it('keeps its conversions', () => {
    for (const other of INTEGERS.filter((each) => each !== type)) {
      for (const op of widthOf(other) < widthOf(type) ? ['trunc'] : ['zext', 'sext']) {
        expectSameResult([type], other, `%r = ${op} ${type} %a to ${other}`, 15);
      }
    }
    expectSameResult([type], type, `%q = inttoptr ${type} %a to ptr\n%r = ptrtoint ptr %q to ${type}`);
    for (const [float, suffix] of FLOATS) {
      for (const sign of 'su') {
        expectSameResult([type], float, `%r = ${sign}itofp ${type} %a to ${float}`, 150);
        expectSameResult([float], type, `%r = fpto${sign}i ${float} %a to ${type}`);
        expectSameCall(type, `fpto${sign}i.sat.${type}.${suffix}`, [float]);
      }
    }
  });

  it('keeps its intrinsics', () => {
    for (const name of ['abs', 'ctlz', 'cttz']) expectSameCall(type, `${name}.${type}`, [type], ', i1 false');
    for (const name of ['ctpop', 'bitreverse', ...(widthOf(type) % 16 ? [] : ['bswap'])]) {
      expectSameCall(type, `${name}.${type}`, [type]);
    }
    for (const name of ['fshl', 'fshr']) expectSameCall(type, `${name}.${type}`, [type, type, type]);
    for (const sign of 'su') {
      for (const name of ['min', 'max', 'add.sat', 'sub.sat', 'shl.sat']) {
        expectSameCall(type, `${sign}${name}.${type}`, [type, type]);
      }
      expectSameCall('i2', `${sign}cmp.i2.${type}`, [type, type]);
      for (const name of ['add', 'sub', 'mul']) {
        expectSameCall(`{ ${type}, i1 }`, `${sign}${name}.with.overflow.${type}`, [type, type]);
      }
    }
  });

  it('goes through switches and phis', () => {
    expectSameResult(
      [type, type],
      type,
      `switch ${type} %a, label %done [
         ${type} 0, label %zero
         ${type} -1, label %negative
       ]
       zero:
       br label %done
       negative:
       br label %done
       done:
       %r = phi ${type} [ %b, %entry ], [ 1, %zero ], [ 0, %negative ]`,
      100,
    );
  });
});

describe.each(FLOATS)('%s', (type, suffix) => {
  it('keeps its arithmetic and comparisons', () => {
    for (const op of ['fadd', 'fsub', 'fmul', 'fdiv'])
      expectSameResult([type, type], type, `%r = ${op} ${type} %a, %b`);
    expectSameResult([type], type, `%r = fneg ${type} %a`);
    const relations = ['eq', 'ne', ...RELATIONS].flatMap((relation) => [`o${relation}`, `u${relation}`]);
    for (const predicate of ['false', 'true', 'ord', 'uno', ...relations]) {
      expectSameResult([type, type], 'i1', `%r = fcmp ${predicate} ${type} %a, %b`);
      expectSameResult([type], 'i1', `%r = fcmp ${predicate} ${type} %a, %a`, 20);
    }
    const [op, other] = type === 'float' ? ['fpext', 'double'] : ['fptrunc', 'float'];
    expectSameResult([type], other, `%r = ${op} ${type} %a to ${other}`);
  });

  it('keeps its intrinsics', () => {
    for (const name of ['fabs', 'sqrt', 'floor', 'ceil', 'trunc', 'rint', 'nearbyint', 'roundeven']) {
      expectSameCall(type, `${name}.${suffix}`, [type]);
    }
    for (const name of ['copysign', 'minnum', 'maxnum', 'minimum', 'maximum', 'minimumnum', 'maximumnum']) {
      expectSameResult([type, type], type, `%r = call ${type} @llvm.${name}.${suffix}(${type} %a, ${type} %b)`, 300);
    }
    for (const name of ['fma', 'fmuladd']) expectSameCall(type, `${name}.${suffix}`, [type, type, type]);
    for (const classes of [0, 1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 504, 1023]) {
      expectSameCall('i1', `is.fpclass.${suffix}`, [type], `, i32 ${classes}`);
    }
  });
});
