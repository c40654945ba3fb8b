/** Fixed-size records. One layout serves the writer, the reader and the annotated hex view. */
import { type ByteReader, encodeText, littleEndian } from './bytes.ts';

/** How a value is shown, if not in decimal. A table names the values that it knows. */
export type Notation = 'hex' | 'text' | 'pointer' | Readonly<Record<number, string>>;

type FieldLayout = readonly [size: number, meaning: string, notation?: Notation];

interface StructField<Name extends string = string> {
  readonly name: Name;
  readonly offset: number;
  readonly size: number;
  readonly meaning: string;
  readonly notation?: Notation;
}

export interface Layout<Name extends string = string> {
  /** What a message calls the record. */
  readonly what: string;
  readonly fields: readonly StructField<Name>[];
}

export interface Struct<Name extends string = string> {
  readonly layout: Layout;
  readonly bytes: ByteReader;
  /** Each field as a little-endian number. */
  readonly values: Readonly<Record<Name, number>>;
}

export type StructOf<Of> = Of extends Layout<infer Name> ? Struct<Name> : never;

/** The fields follow each other without gaps. */
export function layout<Name extends string>(what: string, fields: Readonly<Record<Name, FieldLayout>>): Layout<Name> {
  let end = 0;
  const placed = (Object.entries(fields) as [Name, FieldLayout][]).map(([name, [size, meaning, notation]]) => {
    end += size;
    return { name, offset: end - size, size, meaning, notation };
  });
  return { what, fields: placed };
}

export function sizeOf({ fields }: Layout): number {
  return fields.reduce((total, { size }) => total + size, 0);
}

export function readStruct<Name extends string>(reader: ByteReader, shape: Layout<Name>): Struct<Name> {
  const bytes = reader.part(sizeOf(shape), shape.what);
  const values = {} as Record<Name, number>;
  for (const { name, size } of shape.fields) values[name] = bytes.integer(size, shape.what);
  return { layout: shape, bytes, values };
}

export function structAt<Name extends string>(reader: ByteReader, position: number, shape: Layout<Name>): Struct<Name> {
  return readStruct(reader.from(position, shape.what), shape);
}

/** The records that fill a table. */
export function* structsIn<Name extends string>(table: ByteReader, shape: Layout<Name>): Generator<Struct<Name>> {
  while (table.remaining > 0) yield readStruct(table, shape);
}

export function fieldOf<Name extends string>(struct: Struct<Name>, wanted: NoInfer<Name>): ByteReader {
  const { offset = 0, size = 0 } = struct.layout.fields.find(({ name }) => name === wanted) ?? {};
  return struct.bytes.partAt(offset, size, struct.layout.what);
}

/** A field that is not given is zero. */
export function writeStruct<Name extends string>(
  shape: Layout<Name>,
  values: Partial<Record<NoInfer<Name>, number | string>>,
): Uint8Array {
  const bytes = new Uint8Array(sizeOf(shape));
  for (const { name, offset, size } of shape.fields) {
    const value: number | string = values[name] ?? 0;
    bytes.set((typeof value === 'string' ? encodeText(value) : littleEndian(value, 8)).subarray(0, size), offset);
  }
  return bytes;
}
