/** LLVM's types, under wasm32's data layout. */
export type Type = VoidType | IntType | FloatType | PointerType | SequenceType | StructType;

export interface VoidType {
  readonly kind: 'void';
}
export interface IntType {
  readonly kind: 'int';
  readonly bits: number;
}
export interface FloatType {
  readonly kind: 'float';
  readonly bits: 32 | 64;
}
export interface PointerType {
  readonly kind: 'ptr';
}
export type SequenceType = Sequence<'array'> | Sequence<'vector'>;
interface Sequence<Kind> {
  readonly kind: Kind;
  readonly length: number;
  readonly element: Type;
}
export interface StructType {
  readonly kind: 'struct';
  readonly fields: readonly Type[];
  readonly packed: boolean;
}

const intTypes = new Map<number, IntType>();

/** Scalar types are unique, so `===` compares them. */
export function intType(bits: number): IntType {
  const type = intTypes.get(bits) ?? { kind: 'int', bits };
  intTypes.set(bits, type);
  return type;
}

export const VOID: VoidType = { kind: 'void' };
export const PTR: PointerType = { kind: 'ptr' };
export const F32: FloatType = { kind: 'float', bits: 32 };
export const F64: FloatType = { kind: 'float', bits: 64 };
export const I1 = intType(1);
export const I8 = intType(8);
export const I16 = intType(16);
export const I32 = intType(32);
export const I64 = intType(64);

export function roundUp(value: number, multiple: number): number {
  return Math.ceil(value / multiple) * multiple;
}

/** The bytes that a load or store of this type touches. */
export function storeSize(type: Type): number {
  if (type.kind === 'int') return Math.ceil(type.bits / 8);
  if (type.kind === 'vector') return Math.ceil((type.length * bitWidth(type.element)) / 8);
  return sizeOf(type);
}

/** The distance between array elements of this type. */
export function sizeOf(type: Type): number {
  switch (type.kind) {
    case 'void':
      return 0;
    case 'ptr':
    case 'float':
      return bitWidth(type) / 8;
    case 'int':
    case 'vector':
      return roundUp(storeSize(type), alignOf(type));
    case 'array':
      return type.length * sizeOf(type.element);
    case 'struct':
      return roundUp(fieldOffset(type, type.fields.length), alignOf(type));
  }
}

export function alignOf(type: Type): number {
  switch (type.kind) {
    case 'void':
      return 1;
    case 'ptr':
    case 'float':
      return sizeOf(type);
    case 'int':
      return Math.min(nextPowerOfTwo(storeSize(type)), 16);
    case 'vector':
      return nextPowerOfTwo(storeSize(type));
    case 'array':
      return alignOf(type.element);
    case 'struct':
      return type.packed ? 1 : Math.max(1, ...type.fields.map(alignOf));
  }
}

/** Where field `index` starts; one past the last field gives the end of that field. */
export function fieldOffset(type: StructType, index: number): number {
  let offset = 0;
  for (const [position, field] of type.fields.entries()) {
    if (!type.packed) offset = roundUp(offset, alignOf(field));
    if (position === index) break;
    offset += sizeOf(field);
  }
  return offset;
}

export function bitWidth(type: Type): number {
  if (type.kind === 'int' || type.kind === 'float') return type.bits;
  if (type.kind === 'ptr') return 32;
  return type.kind === 'vector' ? type.length * bitWidth(type.element) : 8 * sizeOf(type);
}

function nextPowerOfTwo(value: number): number {
  return 2 ** Math.ceil(Math.log2(Math.max(value, 1)));
}
