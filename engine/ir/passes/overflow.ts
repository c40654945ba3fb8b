import type { Value } from '../ir.ts';
import { bitWidth, intType } from '../types.ts';
import { lowBits, valueLike, type Emitter } from './emitter.ts';

/** `operation` is `u` or `s`, then `add`, `sub`, `mul` or `shl`. The value wraps. */
export function withOverflow(
  emit: Emitter,
  operation: string,
  left: Value,
  right: Value,
): { value: Value; overflows: Value } {
  switch (operation) {
    case 'uadd': {
      const value = emit.add(left, right);
      return { value, overflows: emit.compare('ult', value, left) };
    }
    case 'usub':
      return { value: emit.sub(left, right), overflows: emit.compare('ult', left, right) };
    case 'sadd': {
      const value = emit.add(left, right);
      return { value, overflows: emit.isNegative(emit.and(emit.xor(value, left), emit.xor(value, right))) };
    }
    case 'ssub': {
      const value = emit.sub(left, right);
      return { value, overflows: emit.isNegative(emit.and(emit.xor(left, right), emit.xor(left, value))) };
    }
    case 'ushl':
    case 'sshl': {
      const value = emit.shl(left, right);
      const restored = emit.binary(operation === 'sshl' ? 'ashr' : 'lshr', value, right);
      return { value, overflows: emit.compare('ne', restored, left) };
    }
    default: {
      const extend = (value: Value): Value =>
        emit.cast(operation === 'smul' ? 'sext' : 'zext', value, intType(2 * bitWidth(left.type)));
      const product = emit.mul(extend(left), extend(right));
      const value = emit.resize(product, left.type);
      return { value, overflows: emit.compare('ne', product, extend(value)) };
    }
  }
}

/** As `withOverflow`, but the value stops at the end of its range. */
export function saturating(emit: Emitter, operation: string, left: Value, right: Value): Value {
  const { value, overflows } = withOverflow(emit, operation, left, right);
  if (operation.startsWith('u')) return emit.select(overflows, valueLike(left, operation === 'usub' ? 0 : -1), value);
  // The exact result of one that overflows has the sign of the left operand.
  const signBit = bitWidth(left.type) - 1;
  return emit.select(overflows, emit.xor(emit.ashr(left, signBit), lowBits(signBit)), value);
}
