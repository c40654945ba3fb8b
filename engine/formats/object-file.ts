/** The files that a link takes: objects of any kind that we write, and archives of them. */
import { type DiagnosticError, errorAt } from '../diagnostic.ts';
import { ARCHIVE_MAGIC, readArchive } from './archive.ts';
import { BUNDLE_MAGIC, readBundle, writeBundle } from './bundle.ts';
import { ByteReader, concatBytes, decodeText, encodeText, startsWith } from './bytes.ts';
import type { DeviceImage } from './image.ts';
import { decodeImages, encodeImages, IMAGE_SECTION } from './image-section.ts';
import { LINKING_SECTION } from './symbols.ts';
import { customSection, readSections, WASM_HEADER, WASM_MAGIC } from './wasm-sections.ts';

/** The host that DPC++'s graphs and bundles name. The host code itself is wasm32. */
export const HOST_TRIPLE = 'x86_64-unknown-linux-gnu';
const DEVICE_PREFIX = 'sycl-';
const HOST_PREFIX = 'host-';

export interface ObjectFile {
  /** `a.o`, or `libb.a(b.o)` for a member of an archive. */
  readonly name: string;
  /** A wasm object. An output of `-fsycl-link` has none. */
  readonly host?: Uint8Array;
  /** LLVM text, by target: the triple and, after a dash, any architecture. */
  readonly deviceIr: ReadonlyMap<string, string>;
  /** What `-fsycl-link` has already linked and wrapped. */
  readonly images: readonly DeviceImage[];
}

/** Files of other toolchains, by their first bytes. */
const FOREIGN_FORMATS: readonly (readonly [magic: string, description: string])[] = [
  ['\x7fELF', 'a native ELF file'],
  ['\xcf\xfa\xed\xfe', 'a native Mach-O file'],
  ['\x64\x86', 'a native COFF file'],
  ['MZ', 'a native Windows file'],
  ['BC\xc0\xde', 'LLVM bitcode'],
  ['\x03\x02\x23\x07', 'a SPIR-V module'],
  ['\x50\xed\x55\xba', 'a CUDA fatbin'],
  ['\x10\xff\x10\xad', 'an LLVM offload binary'],
  ['CCOB', 'a compressed offload bundle'],
  ['!<thin>\n', 'a thin archive'],
];

export function isArchive(bytes: Uint8Array): boolean {
  return startsWith(bytes, ARCHIVE_MAGIC);
}

/** A linked program, as against an object. Throws a DiagnosticError for a damaged wasm file. */
export function isExecutable(bytes: Uint8Array, fileName: string): boolean {
  if (!startsWith(bytes, WASM_MAGIC)) return false;
  return readSections(new ByteReader(bytes, fileName)).every(({ name }) => name !== LINKING_SECTION);
}

/** An object, or every member of an archive. Throws a DiagnosticError for anything that cannot be linked. */
export function readObjects(bytes: Uint8Array, fileName: string): ObjectFile[] {
  const reader = new ByteReader(bytes, fileName);
  if (!isArchive(bytes)) return [readObject(reader, fileName)];
  return readArchive(reader).map(({ name, contents }) => readObject(contents, `${fileName}(${name})`));
}

function readObject(reader: ByteReader, name: string): ObjectFile {
  if (startsWith(reader.bytes, BUNDLE_MAGIC)) return readFatObject(reader, name);
  if (!startsWith(reader.bytes, WASM_MAGIC)) throw foreignFile(reader.bytes, name);
  const sections = readSections(reader);
  if (sections.every((section) => section.name !== LINKING_SECTION)) {
    throw errorAt('link', `${name} is a linked program, not an object: it cannot be linked again`);
  }
  const images = sections.find((section) => section.name === IMAGE_SECTION);
  if (images) return { name, deviceIr: new Map(), images: decodeImages(images.contents) };
  return { name, host: reader.bytes, deviceIr: new Map(), images: [] };
}

function readFatObject(reader: ByteReader, name: string): ObjectFile {
  let host: Uint8Array | undefined;
  const deviceIr = new Map<string, string>();
  for (const [id, entry] of readBundle(reader)) {
    if (id.startsWith(HOST_PREFIX)) host = readObject(entry, `the host part of ${name}`).host;
    else if (id.startsWith(DEVICE_PREFIX) && !foreignFormat(entry.bytes)) {
      deviceIr.set(id.slice(DEVICE_PREFIX.length), decodeText(entry.bytes));
    } else throw foreignFile(entry.bytes, `the entry '${id}' of ${name}`);
  }
  return { name, host, deviceIr, images: [] };
}

function foreignFormat(bytes: Uint8Array): string | undefined {
  return FOREIGN_FORMATS.find(([magic]) => startsWith(bytes, magic))?.[1];
}

function foreignFile(bytes: Uint8Array, name: string): DiagnosticError {
  const format = foreignFormat(bytes);
  return errorAt(
    'link',
    format
      ? `${name} is ${format}, which cannot be linked or read here: build it from its source with syclpad`
      : `${name} is not a source file, an object or an archive that syclpad knows`,
  );
}

/** What `-fsycl -c` writes: the device entries in order, then the host's. */
export function writeFatObject(host: Uint8Array, deviceIr: ReadonlyMap<string, string>): Uint8Array {
  const devices = Array.from(deviceIr, ([target, ir]) => ({ id: DEVICE_PREFIX + target, bytes: encodeText(ir) }));
  return writeBundle([...devices, { id: HOST_PREFIX + HOST_TRIPLE, bytes: host }]);
}

/** What `-fsycl-link` writes: a wasm object with images and no code. */
export function writeImageObject(images: readonly DeviceImage[]): Uint8Array {
  const linkingVersion = Uint8Array.of(2);
  return concatBytes([
    WASM_HEADER,
    customSection(LINKING_SECTION, linkingVersion),
    customSection(IMAGE_SECTION, encodeImages(images)),
  ]);
}
