/** The files that a link takes: objects of any kind that we write, and archives of them. */
import { type DiagnosticError, errorAt } from '../diagnostic.ts';
import { readArchive } from './archive.ts';
import { bundleEntries, writeBundle } from './bundle.ts';
import { ByteReader, concatBytes, decodeText, encodeText } from './bytes.ts';
import { decodeImages } from './decode-images.ts';
import type { DeviceImage } from './image.ts';
import { encodeImages, IMAGE_SECTION } from './image-section.ts';
import { type FormatInfo, formatOf, FORMATS, signatureOf } from './signatures.ts';
import { LINKING_SECTION } from './symbols.ts';
import { customSection, readSections, WASM_HEADER } from './wasm-sections.ts';

/** The host that DPC++'s graphs and bundles name. The host code itself is wasm32. */
export const HOST_TRIPLE = 'x86_64-unknown-linux-gnu';
const DEVICE_PREFIX = 'sycl-';
export const HOST_PREFIX = 'host-';

/** The real bundler refuses a triple that LLVM does not know. The entry does hold IR for wasm32. */
const WGSL_ENTRY = { target: 'wgsl', id: `${DEVICE_PREFIX}wasm32-unknown-unknown-wgsl` };

/** `target` is a triple and, after a dash, any architecture. */
export function entryIdOf(target: string): string {
  return target === WGSL_ENTRY.target ? WGSL_ENTRY.id : DEVICE_PREFIX + target;
}

/** For an entry of any offloading model. */
export function targetOfEntry(id: string): string {
  return id === WGSL_ENTRY.id ? WGSL_ENTRY.target : id.replace(/^[^-]*-/, '');
}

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

export function isArchive(bytes: Uint8Array): boolean {
  return signatureOf(bytes) === 'archive';
}

/** A linked program, as against an object. Throws a DiagnosticError for a damaged wasm file. */
export function isExecutable(bytes: Uint8Array, fileName: string): boolean {
  if (signatureOf(bytes) !== 'wasm') return false;
  return readSections(new ByteReader(bytes, fileName)).every(({ name }) => name !== LINKING_SECTION);
}

/** An object, or every member of an archive. Throws a DiagnosticError for anything that cannot be linked. */
export function readObjects(bytes: Uint8Array, fileName: string): ObjectFile[] {
  const reader = new ByteReader(bytes, fileName);
  if (!isArchive(bytes)) return [readObject(reader, fileName)];
  return readArchive(reader).map(({ name, contents }) => readObject(contents, `${fileName}(${name})`));
}

function readObject(reader: ByteReader, name: string): ObjectFile {
  return signatureOf(reader.bytes) === 'bundle' ? readFatObject(reader, name) : readWasmObject(reader, name);
}

function readWasmObject(reader: ByteReader, name: string): ObjectFile {
  if (signatureOf(reader.bytes) !== 'wasm') throw foreignFile(reader.bytes, name);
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
  for (const { id, contents: entry } of bundleEntries(reader)) {
    if (id.startsWith(HOST_PREFIX)) host = readWasmObject(entry, `the host part of ${name}`).host;
    else if (id.startsWith(DEVICE_PREFIX) && !signatureOf(entry.bytes)) {
      deviceIr.set(targetOfEntry(id), decodeText(entry.bytes));
    } else throw foreignFile(entry.bytes, `the entry '${id}' of ${name}`);
  }
  return { name, host, deviceIr, images: [] };
}

function foreignFile(bytes: Uint8Array, name: string): DiagnosticError {
  const format = formatOf(bytes);
  if (!format) return errorAt('link', `${name} is not a source file, an object or an archive that syclpad knows`);
  const known: FormatInfo = FORMATS[format];
  const reason = known.refusal ?? 'which can be inspected but not linked: build it from its source with syclpad';
  return errorAt('link', `${name} is ${known.description}, ${reason}`);
}

/** What `-fsycl -c` writes: the device entries in order, then the host's. */
export function writeFatObject(host: Uint8Array, deviceIr: ReadonlyMap<string, string>): Uint8Array {
  const devices = Array.from(deviceIr, ([target, ir]) => ({ id: entryIdOf(target), bytes: encodeText(ir) }));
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
