import { llvmIntrinsicName } from '../intrinsics.ts';
import type { FloatPredicate, Instruction, IrFunction, Value } from '../ir.ts';
import { operand, resultOf } from '../rewrite.ts';
import { F32, F64, I32, I64 } from '../types.ts';
import type { Emitter } from './emitter.ts';
import { formatOf } from './float-format.ts';
import { replaceTypes } from './retype.ts';
import { splitMultiplyAdds } from './split-multiply-adds.ts';

/** The functions of `wasm/devicelib/soft_double.hpp` start with this. */
export const SOFT_DOUBLE_PREFIX = '__syclpad_f64_';

const SIGN = formatOf(F64).sign;

/** Each predicate's index is the set of outcomes that it accepts: 1 equal, 2 greater, 4 less, 8 unordered. */
const PREDICATES: readonly FloatPredicate[] = [
  ...(['false', 'oeq', 'ogt', 'oge', 'olt', 'ole', 'one', 'ord'] as const),
  ...(['uno', 'ueq', 'ugt', 'uge', 'ult', 'ule', 'une', 'true'] as const),
];

/** Holds each double as its bits, and computes with calls. No integer may be wider than 64 bits. */
export function softenDoubles(fn: IrFunction): void {
  splitMultiplyAdds(fn, [F64]);
  replaceTypes(fn, (type) => (type === F64 ? I64 : type), lower);
}

function soft(emit: Emitter, name: string, ...operands: Value[]): Value {
  return emit.call(SOFT_DOUBLE_PREFIX + name, name === 'compare' || name === 'to_f32' ? I32 : I64, operands);
}

function holds(emit: Emitter, predicate: FloatPredicate, left: Value, right: Value): Value {
  return emit.compare('ne', emit.and(soft(emit, 'compare', left, right), PREDICATES.indexOf(predicate)), 0);
}

function lower(instruction: Instruction, emit: Emitter, converted: (value: Value) => Value): Value | undefined {
  const at = (index: number): Value => converted(operand(instruction, index));
  switch (instruction.op) {
    case 'fadd':
    case 'fmul':
    case 'fdiv':
      return soft(emit, instruction.op.slice(1), at(0), at(1));
    case 'fsub':
      return soft(emit, 'add', at(0), emit.xor(at(1), SIGN));
    case 'fneg':
      return emit.xor(at(0), SIGN);
    case 'fcmp':
      return holds(emit, instruction.predicate, at(0), at(1));
    case 'bitcast':
      return at(0);
    case 'fpext':
      return soft(emit, 'from_f32', emit.toBits(at(0)));
    case 'fptrunc':
      return emit.fromBits(soft(emit, 'to_f32', at(0)), F32);
    case 'sitofp':
      return soft(emit, 'from_i64', emit.resize(at(0), I64, 'sext'));
    case 'uitofp':
      return soft(emit, 'from_u64', emit.resize(at(0), I64));
    case 'fptosi':
    case 'fptoui':
      return emit.resize(
        soft(emit, instruction.op === 'fptosi' ? 'to_i64' : 'to_u64', at(0)),
        resultOf(instruction).type,
      );
    case 'call': {
      const name = llvmIntrinsicName(instruction.callee);
      return name === undefined ? undefined : lowerPrimitive(emit, name, at);
    }
    default:
      return undefined;
  }
}

function lowerPrimitive(emit: Emitter, name: string, at: (index: number) => Value): Value {
  switch (name) {
    case 'fabs':
      return emit.and(at(0), ~SIGN);
    case 'copysign':
      return emit.or(emit.and(at(0), ~SIGN), emit.and(at(1), SIGN));
    case 'fma':
      return soft(emit, name, at(0), at(1), at(2));
    case 'minnum':
    case 'maxnum': {
      const isRightNan = emit.compare('ugt', emit.and(at(1), ~SIGN), formatOf(F64).infinity);
      return emit.select(
        emit.or(holds(emit, name === 'minnum' ? 'olt' : 'ogt', at(0), at(1)), isRightNan),
        at(0),
        at(1),
      );
    }
    default:
      return soft(emit, name, at(0));
  }
}
