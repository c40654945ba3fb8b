/** The types of generated data, their layouts and their literals. */
import { roundUp } from '../../../engine/ir/types.ts';
import type { Random } from './random.ts';

interface Shape {
  readonly name: string;
  readonly size: number;
  readonly align: number;
  /** For the harness: a digit for an integer of that size, `f`, `d`, or a dot for a byte of padding. */
  readonly layout: string;
}

export interface Scalar extends Shape {
  readonly kind: 'signed' | 'unsigned' | 'float';
}

export interface Struct extends Shape {
  readonly kind: 'struct';
  readonly fields: readonly Field[];
  readonly definition: string;
}

export interface Field {
  readonly name: string;
  readonly type: Type;
  /** For an array. */
  readonly length?: number;
  readonly bits?: number;
  readonly isAddressable: boolean;
}

export type Type = Scalar | Struct;

const scalar = (kind: Scalar['kind'], name: string, size: number): Scalar => {
  return { kind, name, size, align: size, layout: kind === 'float' ? name[0] : String(size) };
};

export const UNSIGNED = [1, 2, 4, 8].map((size) => scalar('unsigned', `u${8 * size}`, size));
export const SIGNED = [1, 2, 4, 8].map((size) => scalar('signed', `i${8 * size}`, size));
export const [U8, U16, U32, U64] = UNSIGNED;
export const [I8, , I32] = SIGNED;
export const FLOAT = scalar('float', 'float', 4);
export const DOUBLE = scalar('float', 'double', 8);

export const isInteger = (type: Type) => type.kind === 'signed' || type.kind === 'unsigned';

/** Keeps a large work-group's local memory within what every device has. */
const MOST_STRUCT_BYTES = 64;

export function newStruct(random: Random, name: string, members: readonly Type[]): Struct {
  const [isPacked, isWide] = random.pick([[true, false], [false, true], ...Array(4).fill([false, false])]);
  const fields: Field[] = [];
  let [size, align, layout] = [0, isWide ? 16 : 1, ''];
  const padTo = (multiple: number) => {
    layout += '.'.repeat(roundUp(size, multiple) - size);
    size = roundUp(size, multiple);
  };

  for (let left = random.between(1, 4); left > 0; left--) {
    const type = random.pick(members.filter(({ kind }) => !isPacked || kind !== 'struct'));
    const length = random.chance(0.5) ? random.between(2, 7) : undefined;
    if (size > 0 && size + type.align + type.size * (length ?? 1) > MOST_STRUCT_BYTES) continue;
    if (type.size * (length ?? 1) > MOST_STRUCT_BYTES) return newStruct(random, name, members);
    // A bit-field would move into the padding before it.
    const mayHaveBits = isInteger(type) && !length && (isPacked || size % type.align === 0);
    if (!isPacked) {
      padTo(type.align);
      align = Math.max(align, type.align);
    }
    size += type.size * (length ?? 1);
    layout += type.layout.repeat(length ?? 1);
    // Two bit-fields fill their unit, so that no bit is padding.
    const low = mayHaveBits && random.chance(0.25) ? random.between(1, 8 * type.size - 1) : undefined;
    for (const bits of low ? [low, 8 * type.size - low] : [undefined])
      fields.push({ name: `m${fields.length}`, type, length, bits, isAddressable: !isPacked && !bits });
  }
  padTo(align);

  const lines = fields.map(
    ({ name, type, length, bits }) =>
      `${type.name} ${name}${length ? `[${length}]` : ''}${bits ? ` : ${bits}` : ''};\n`,
  );
  const definition = `struct ${isPacked ? '[[gnu::packed]] ' : isWide ? 'alignas(16) ' : ''}${name} {\n${lines.join('')}};`;
  return { kind: 'struct', name, size, align, layout, fields, definition };
}

/** Floats are tame: see operations.hpp. */
export function literal(random: Random, type: Type): string {
  if (type.kind === 'struct') {
    const valueOf = ({ type, length }: Field) =>
      length ? `{${random.several(length, length, () => literal(random, type)).join(', ')}}` : literal(random, type);
    return `${type.name}{${type.fields.map(valueOf).join(', ')}}`;
  }
  if (type.kind === 'float') {
    const magnitude = random.pick([random.between(2, 9), random.between(20, 99_999) / 10, 2 ** random.between(1, 16)]);
    return `${type.name}(${random.pick(['', '-'])}${magnitude})`;
  }
  const width = 8 * type.size;
  const value = random.pick([
    BigInt(random.between(-2, 9)),
    (1n << BigInt(random.below(width))) - BigInt(random.below(2)),
    (1n << BigInt(width - 1)) - BigInt(random.below(2)),
    (BigInt(random.below(2 ** 32)) << 32n) | BigInt(random.below(2 ** 32)),
  ]);
  return `${type.name}(0x${BigInt.asUintN(width, value).toString(16)})`;
}
