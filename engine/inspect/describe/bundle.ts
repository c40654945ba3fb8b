/** clang-offload-bundler's forms: binary, compressed and text. Its fourth, sections of an ELF object, is in elf.ts. */
import { md5 } from '@noble/hashes/legacy.js';
import { BUNDLE_HEADER, BUNDLE_MAGIC, bundleEntries } from '../../formats/bundle.ts';
import { type ByteReader, decodeBytewise } from '../../formats/bytes.ts';
import { HOST_PREFIX, targetOfEntry } from '../../formats/object-file.ts';
import { fieldOf, layout, readStruct, structAt } from '../../formats/struct.ts';
import { hexBytes, quoted } from '../field-text.ts';
import type { Part } from '../tree-builder.ts';
import { addDecompressed, describeContents } from './contents.ts';
import { builtForTriple } from './targets.ts';

export const ABOUT_BUNDLE =
  "Holds one source file's code for the host and for each target, so that a build can treat them as one object.";

const METHODS = { 0: 'zlib', 1: 'zstd' } as const;
const COMPRESSED_START = {
  magic: [4, 'Marks a compressed offload bundle.', 'text'],
  version: [2, "The header's version: 1, 2 or 3."],
  method: [2, 'How the bundle is compressed.', METHODS],
} as const;
const TOTAL = 'The size of this header and the compressed data.';
const SIZE = 'The size of the bundle once decompressed.';
const HASH = [8, "The first half of the decompressed bundle's MD5.", 'hex'] as const;
const COMPRESSED_HEADERS = [
  layout('the header', { ...COMPRESSED_START, size: [4, SIZE], hash: HASH }),
  layout('the header', { ...COMPRESSED_START, totalSize: [4, TOTAL], size: [4, SIZE], hash: HASH }),
  layout('the header', { ...COMPRESSED_START, totalSize: [8, TOTAL], size: [8, SIZE], hash: HASH }),
];

export function describeBundle(part: Part, bundle: ByteReader): void {
  part.learn({ about: ABOUT_BUNDLE }).struct(structAt(bundle, 0, BUNDLE_HEADER));
  for (const { id, header, idBytes, contents } of bundleEntries(bundle)) {
    const entry = addEntry(part, id, contents).struct(header);
    entry.field('id', idBytes, quoted(idBytes.bytes), 'The offloading model, the triple and any architecture.');
    describeEntry(entry, contents);
  }
}

export function addEntry(bundle: Part, id: string, contents: ByteReader): Part {
  return id.startsWith(HOST_PREFIX)
    ? bundle.add('host', id, contents, { about: "The host's half of the source, which goes to the ordinary linker." })
    : bundle.add('target', id, contents, {
        about: "One target's half of the source. A link finds it only if -fsycl-targets gives the very same id.",
      });
}

export function describeEntry(entry: Part, contents: ByteReader): void {
  if (entry.kind === 'host') return describeContents(entry, contents);
  const builtFor = builtForTriple(targetOfEntry(entry.label));
  const about = 'Device code that is yet to be linked. The device link makes the images of a program from it.';
  describeContents(entry.add('image', 'Image', contents, { builtFor, about }), contents);
}

export function describeCompressedBundle(part: Part, file: ByteReader): void {
  const start = structAt(file, 0, layout('the header', COMPRESSED_START));
  const shape = COMPRESSED_HEADERS[start.values.version - 1];
  if (!shape) throw fieldOf(start, 'version').damaged(`the version ${start.values.version} is not 1, 2 or 3`);
  const header = readStruct<string>(file, shape);
  part.struct(header);
  const method = Object.values(METHODS)[start.values.method];
  if (!method) throw fieldOf(start, 'method').damaged(`the compression method ${start.values.method} is unknown`);
  const { totalSize = file.bytes.length, size = 0 } = header.values;
  const data = file.part(totalSize - file.position, 'the compressed bundle');
  part.learn({ summary: `version ${start.values.version}, ${method}` });
  part.field('data', data, `${data.bytes.length} bytes of ${method}`, 'The whole bundle, compressed.');

  const bundle = part.survey.decompress(method, data, size);
  const hash = fieldOf(header, 'hash');
  if (hexBytes(md5(bundle.bytes).subarray(0, hash.bytes.length)) !== hexBytes(hash.bytes)) {
    part.report(data.damaged('what is decompressed from here does not have the hash that the header states'));
  }
  describeContents(addDecompressed(part, method, bundle), bundle);
}

export function describeTextBundle(part: Part, file: ByteReader): void {
  part.learn({ about: ABOUT_BUNDLE });
  const text = decodeBytewise(file.bytes);
  const opening = new RegExp(String.raw`^(;|#|//) ${BUNDLE_MAGIC}__START__ (\S+)\r?\n`, 'gm');
  for (let match; (match = opening.exec(text));) {
    const [line, comment = '', id = ''] = match;
    const closing = `\n${comment} ${BUNDLE_MAGIC}__END__ ${id}`;
    const [start, end] = [opening.lastIndex, text.indexOf(closing, opening.lastIndex)];
    if (end < 0) throw file.damaged(`the entry '${id}' has no line that ends it`, match.index);
    const contents = file.partAt(start, end - start, 'an entry');
    const entry = addEntry(part, id, contents)
      .field('start line', file.partAt(match.index, line.length, 'a line'), id, 'A comment that opens the entry.')
      .field('end line', file.partAt(end, closing.length, 'a line'), id, 'A comment that closes it.');
    describeEntry(entry, contents);
    opening.lastIndex = end;
  }
}
