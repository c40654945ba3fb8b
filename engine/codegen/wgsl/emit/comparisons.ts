import type { FloatPredicate } from '../../../ir/ir.ts';
import { floatRelation } from '../../relations.ts';
import { atom, call, compound, not, unsigned, type Expression } from '../syntax/expression.ts';

const INFINITY_BITS = 0x7f800000n;

/** WGSL's relations are false for a NaN, except `!=`, on which drivers disagree. `rightBits` is for a constant. */
export function compareFloats(
  predicate: FloatPredicate,
  left: Expression,
  right: Expression,
  rightBits: bigint | undefined,
): Expression {
  const special = rightBits === undefined ? undefined : compareWithSpecial(predicate, left, rightBits);
  if (special) return special;
  if (predicate === 'uno') return call('unordered', left, right);
  if (predicate === 'ord') return not(call('unordered', left, right));
  if (predicate === 'one') return call('less_or_greater', left, right);
  if (predicate === 'ueq') return not(call('less_or_greater', left, right));
  const { operator, isNegated } = floatRelation(predicate);
  const comparison = compound`${left} ${operator} ${right}`;
  return isNegated ? not(comparison) : comparison;
}

/** LLVM turns tests of bits into these, and a WGSL compiler may assume no infinities and flush what is tiny to zero. */
function compareWithSpecial(predicate: FloatPredicate, value: Expression, bits: bigint): Expression | undefined {
  const size = BigInt.asUintN(31, bits);
  if (!/eq|ne/.test(predicate) || (size !== 0n && size !== INFINITY_BITS)) return undefined;
  const suffix = predicate === 'ueq' || predicate === 'one' ? '_or_nan' : '';
  const test = size === 0n ? call(`is_zero${suffix}`, value) : call(`has_bits${suffix}`, value, atom(unsigned(bits)));
  return predicate.endsWith('eq') ? test : not(test);
}
