/** clang-offload-bundler's binary form. */
import { type ByteReader, concatBytes, encodeText, littleEndian } from './bytes.ts';

export const BUNDLE_MAGIC = '__CLANG_OFFLOAD_BUNDLE__';
const FIELD_BYTES = 8;

export interface BundleEntry {
  /** Such as `sycl-spir64-unknown-unknown` or `host-x86_64-unknown-linux-gnu`. */
  readonly id: string;
  readonly bytes: Uint8Array;
}

export function writeBundle(entries: readonly BundleEntry[]): Uint8Array {
  const named = entries.map(({ id, bytes }) => ({ id: encodeText(id), bytes }));
  const header = [encodeText(BUNDLE_MAGIC), littleEndian(entries.length, FIELD_BYTES)];
  let offset = named.reduce((size, { id }) => size + 3 * FIELD_BYTES + id.length, BUNDLE_MAGIC.length + FIELD_BYTES);
  for (const { id, bytes } of named) {
    header.push(...[offset, bytes.length, id.length].map((field) => littleEndian(field, FIELD_BYTES)), id);
    offset += bytes.length;
  }
  return concatBytes([...header, ...entries.map(({ bytes }) => bytes)]);
}

/** Each entry's contents, by its id, in the order of the file. */
export function readBundle(reader: ByteReader): Map<string, ByteReader> {
  if (reader.text(BUNDLE_MAGIC.length, 'the header') !== BUNDLE_MAGIC) {
    throw reader.damaged('this is not an offload bundle', 0);
  }
  const entries = new Map<string, ByteReader>();
  for (let left = reader.integer(FIELD_BYTES, 'the number of entries'); left > 0; left--) {
    const start = reader.position;
    const offset = reader.integer(FIELD_BYTES, "an entry's offset");
    const size = reader.integer(FIELD_BYTES, "an entry's size");
    const id = reader.text(reader.integer(FIELD_BYTES, "the length of an entry's id"), "an entry's id");
    if (entries.has(id)) throw reader.damaged(`a second entry is named '${id}'`, start);
    entries.set(id, reader.partAt(offset, size, `the entry '${id}'`));
  }
  return entries;
}
