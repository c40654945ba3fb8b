import type { Register, ScalarConstant, Value } from '../ir.ts';
import type { Type } from '../types.ts';
import { signedValue } from '../values.ts';

export function printType(type: Type): string {
  switch (type.kind) {
    case 'void':
    case 'ptr':
      return type.kind;
    case 'int':
      return `i${type.bits}`;
    case 'float':
      return type.bits === 32 ? 'float' : 'double';
    case 'array':
    case 'vector':
      return enclose(type, `${type.length} x ${printType(type.element)}`);
    case 'struct':
      return enclose(type, type.fields.map(printType).join(', '));
  }
}

export function printValue(value: Value, nameOf: (register: Register) => string): string {
  switch (value.kind) {
    case 'register':
      return nameOf(value);
    case 'undefined':
      return 'undef';
    case 'constant':
      return printConstant(value);
    case 'aggregate':
      return enclose(
        value.type,
        value.elements.map((element) => `${printType(element.type)} ${printValue(element, nameOf)}`).join(', '),
      );
  }
}

function enclose(type: Type, content: string): string {
  if (type.kind === 'struct') return type.packed ? `<{ ${content} }>` : `{ ${content} }`;
  return type.kind === 'array' ? `[${content}]` : `<${content}>`;
}

function printConstant(value: ScalarConstant): string {
  const { type, bits } = value;
  if (type.kind === 'ptr') return bits === 0n ? 'null' : `inttoptr (i32 ${signedValue(value)} to ptr)`;
  if (type.kind === 'int') return type.bits === 1 ? String(bits === 1n) : String(signedValue(value));

  const view = new DataView(new ArrayBuffer(8));
  if (type.bits === 64) view.setBigUint64(0, bits);
  else if ((bits & 0x7f800000n) === 0x7f800000n)
    view.setBigUint64(0, ((bits >> 31n) << 63n) | (0x7ffn << 52n) | ((bits & 0x7fffffn) << 29n));
  else {
    view.setUint32(0, Number(bits));
    view.setFloat64(0, view.getFloat32(0));
  }
  const number = view.getFloat64(0);
  const short = number.toExponential(6);
  return Number.isFinite(number) && Object.is(Number(short), number)
    ? short
    : `0x${view.getBigUint64(0).toString(16).toUpperCase().padStart(16, '0')}`;
}
