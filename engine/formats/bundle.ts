/** clang-offload-bundler's binary form. */
import { type ByteReader, concatBytes, decodeText, encodeText } from './bytes.ts';
import { FORMATS } from './signatures.ts';
import { layout, readStruct, sizeOf, type Struct, writeStruct } from './struct.ts';

export const BUNDLE_MAGIC = FORMATS.bundle.magic;

export const BUNDLE_HEADER = layout('the header', {
  magic: [BUNDLE_MAGIC.length, 'Marks an offload bundle.', 'text'],
  entryCount: [8, 'One entry for each target, and one for the host.'],
});

const ENTRY = layout("an entry's header", {
  offset: [8, "Where the entry's contents start, from the start of the bundle."],
  size: [8, "The size of the entry's contents."],
  idLength: [8, 'The length of the id that follows.'],
});

export interface BundleEntry {
  /** Such as `sycl-spir64-unknown-unknown` or `host-x86_64-unknown-linux-gnu`. */
  readonly id: string;
  readonly bytes: Uint8Array;
}

export interface StoredEntry {
  readonly id: string;
  readonly header: Struct;
  readonly idBytes: ByteReader;
  readonly contents: ByteReader;
}

export function writeBundle(entries: readonly BundleEntry[]): Uint8Array {
  const named = entries.map(({ id, bytes }) => ({ id: encodeText(id), bytes }));
  const header = [writeStruct(BUNDLE_HEADER, { magic: BUNDLE_MAGIC, entryCount: entries.length })];
  let offset = named.reduce((size, { id }) => size + sizeOf(ENTRY) + id.length, sizeOf(BUNDLE_HEADER));
  for (const { id, bytes } of named) {
    header.push(writeStruct(ENTRY, { offset, size: bytes.length, idLength: id.length }), id);
    offset += bytes.length;
  }
  return concatBytes([...header, ...entries.map(({ bytes }) => bytes)]);
}

/** In the order of the file. */
export function* bundleEntries(bundle: ByteReader): Generator<StoredEntry> {
  const ids = new Set<string>();
  for (let left = readStruct(bundle, BUNDLE_HEADER).values.entryCount; left > 0; left--) {
    const header = readStruct(bundle, ENTRY);
    const { offset, size, idLength } = header.values;
    const idBytes = bundle.part(idLength, "an entry's id");
    const id = decodeText(idBytes.bytes);
    if (!/^[!-~]{1,1000}$/.test(id)) throw idBytes.damaged("an entry's id is not a name");
    if (ids.has(id)) throw header.bytes.damaged(`a second entry is named '${id}'`, 0);
    if (offset < bundle.position) throw header.bytes.damaged(`the entry '${id}' starts inside the header`, 0);
    ids.add(id);
    yield { id, header, idBytes, contents: bundle.partAt(offset, size, `the entry '${id}'`) };
  }
}
