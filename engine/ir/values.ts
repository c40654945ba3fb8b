import type { Register, ScalarConstant, Undefined, Value } from './ir.ts';
import { bitWidth, I32, type Type } from './types.ts';

export function register(type: Type, name = ''): Register {
  return { kind: 'register', type, name };
}

export function undefinedValue(type: Type): Undefined {
  return { kind: 'undefined', type };
}

/** A constant with this bit pattern, cut to the type's width. */
export function constant(type: ScalarConstant['type'], bits: bigint | number): ScalarConstant {
  return { kind: 'constant', type, bits: BigInt.asUintN(bitWidth(type), BigInt(bits)) };
}

export function i32(value: number): ScalarConstant {
  return constant(I32, value);
}

export function signedValue({ type, bits }: ScalarConstant): bigint {
  return BigInt.asIntN(bitWidth(type), bits);
}

export function zeroValue(type: Type): Value {
  switch (type.kind) {
    case 'void':
      return undefinedValue(type);
    case 'array':
    case 'vector':
      return { kind: 'aggregate', type, elements: new Array<Value>(type.length).fill(zeroValue(type.element)) };
    case 'struct':
      return { kind: 'aggregate', type, elements: type.fields.map(zeroValue) };
    default:
      return constant(type, 0);
  }
}
