import { FLOAT_PRIMITIVES, llvmIntrinsicName } from '../intrinsics.ts';
import type { Instruction, IrFunction, Value } from '../ir.ts';
import { operand, resultOf } from '../rewrite.ts';
import { bitWidth, I32, I64, intType } from '../types.ts';
import { zeroValue } from '../values.ts';
import { integer, lowBits, lowerInstructions, type Emitter } from './emitter.ts';
import { extremum, isInClasses, saturatingConversion } from './expand-float-intrinsics.ts';
import { saturating } from './overflow.ts';
import { containerOf } from './widen-integers.ts';

export const PREDICATE_OF_EXTREMUM = { smin: 'slt', smax: 'sgt', umin: 'ult', umax: 'ugt' } as const;

/** Hints that have no meaning at run time. */
const IGNORED =
  /^(assume|donothing|sideeffect|prefetch|fake\.use|var\.annotation|(lifetime|invariant|dbg|experimental\.noalias)\..*)$/;
const IDENTITIES =
  /^(expect|expect\.with\.probability|annotation|ptr\.annotation|ssa\.copy|arithmetic\.fence|canonicalize|\w+\.invariant\.group)$/;

/**
 * Leaves, of LLVM's intrinsics, the float primitives, minima and maxima of i32 and i64, and bit counts of whole
 * containers. It also removes `freeze`, as no value is poison on a real device. All values must be scalars.
 */
export function expandIntrinsics(fn: IrFunction): void {
  lowerInstructions(fn, (instruction, emit) => {
    if (instruction.op === 'freeze') {
      const value = operand(instruction, 0);
      return value.kind === 'undefined' ? zeroValue(value.type) : value;
    }
    const name = instruction.op === 'call' ? llvmIntrinsicName(instruction.callee) : undefined;
    if (!name || FLOAT_PRIMITIVES.some((primitive) => primitive === name)) return undefined;
    if (IGNORED.test(name)) return instruction.result ? zeroValue(instruction.result.type) : 'drop';
    return IDENTITIES.test(name) ? operand(instruction, 0) : expand(emit, name, instruction);
  });
}

function expand(emit: Emitter, name: string, call: Instruction): Value | undefined {
  const at = (index: number): Value => operand(call, index);
  const constantAt = (index: number): bigint => {
    const value = at(index);
    return value.kind === 'constant' ? value.bits : 0n;
  };
  switch (name) {
    case 'smin':
    case 'smax':
    case 'umin':
    case 'umax':
      if (at(0).type === I32 || at(0).type === I64) return undefined;
      return emit.select(emit.compare(PREDICATE_OF_EXTREMUM[name], at(0), at(1)), at(0), at(1));
    case 'ctpop':
    case 'ctlz':
    case 'cttz':
      return countBits(emit, name, at(0));
    case 'abs':
      return emit.negateIf(emit.isNegative(at(0)), at(0));
    case 'fshl':
    case 'fshr':
      return funnelShift(emit, name, at(0), at(1), at(2));
    case 'bswap':
      return reverse(emit, at(0), 8);
    case 'bitreverse':
      return reverse(emit, at(0), 1);
    case 'uadd.sat':
    case 'sadd.sat':
    case 'usub.sat':
    case 'ssub.sat':
    case 'ushl.sat':
    case 'sshl.sat':
      return saturating(emit, name.slice(0, 4), at(0), at(1));
    case 'scmp':
    case 'ucmp': {
      const holds = (relation: 'gt' | 'lt'): Value =>
        emit.resize(emit.compare(`${name === 'scmp' ? 's' : 'u'}${relation}`, at(0), at(1)), resultOf(call).type);
      return emit.sub(holds('gt'), holds('lt'));
    }
    case 'is.fpclass':
      return isInClasses(emit, at(0), constantAt(1));
    case 'fptosi.sat':
    case 'fptoui.sat':
      return saturatingConversion(emit, name === 'fptosi.sat' ? 'fptosi' : 'fptoui', at(0), resultOf(call).type);
    case 'minimum':
    case 'maximum':
    case 'minimumnum':
    case 'maximumnum':
      return extremum(emit, name, at(0), at(1));
    case 'nearbyint':
    case 'roundeven':
      return emit.intrinsic('rint', at(0));
    case 'ptrmask':
      return emit.offset(at(0), emit.negate(emit.and(emit.toBits(at(0)), emit.not(at(1)))));
    case 'objectsize':
      return integer(resultOf(call).type, constantAt(1) ? 0 : -1);
    case 'is.constant':
      return zeroValue(resultOf(call).type);
    default:
      throw emit.unsupported(`the compiler intrinsic 'llvm.${name}'`);
  }
}

function countBits(emit: Emitter, name: 'ctpop' | 'ctlz' | 'cttz', value: Value): Value {
  const width = bitWidth(value.type);
  const container = containerOf(width);
  const wide = emit.resize(value, container);
  // Ones above the value stop a count of trailing zeros at its width.
  const count = emit.countBits(name, name === 'cttz' ? emit.or(wide, ~lowBits(width)) : wide);
  return emit.resize(name === 'ctlz' ? emit.sub(count, container.bits - width) : count, value.type);
}

function funnelShift(emit: Emitter, name: 'fshl' | 'fshr', high: Value, low: Value, count: Value): Value {
  const width = bitWidth(high.type);
  if (width === 1) return name === 'fshl' ? high : low;
  const amount = emit.binary('urem', count, width);
  // The rest goes in two steps, since a shift by the whole width has no meaning.
  const rest = emit.sub(integer(high.type, width - 1), amount);
  return name === 'fshl'
    ? emit.or(emit.shl(high, amount), emit.lshr(emit.lshr(low, 1), rest))
    : emit.or(emit.shl(emit.shl(high, 1), rest), emit.lshr(low, amount));
}

/** Reverses the order of groups of `unit` bits, by swapping halves, then quarters, and so on. */
function reverse(emit: Emitter, value: Value, unit: number): Value {
  const width = bitWidth(value.type);
  const padded = intType(2 ** Math.ceil(Math.log2(width)));
  let result = emit.resize(value, padded);
  for (let span = padded.bits / 2; span >= unit; span /= 2) {
    const evenSpans = lowBits(padded.bits) / ((1n << BigInt(span)) + 1n);
    result = emit.or(emit.shl(emit.and(result, evenSpans), span), emit.and(emit.lshr(result, span), evenSpans));
  }
  return emit.resize(emit.lshr(result, padded.bits - width), value.type);
}
