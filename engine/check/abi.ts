/** What a checked build and a checked run agree on. wasm/libcheck has the same numbers. */
import type { SourceLocation } from '../diagnostic.ts';
import { ByteReader, concatBytes, decodeText, encodeText } from '../formats/bytes.ts';
import { customSection, readSections } from '../formats/wasm-sections.ts';
import type { KernelInfo } from '../ir/kernel.ts';

/** The start of the name of each function of wasm/libcheck. */
export const LIBRARY_PREFIX = '__syclpad_check_';

export const Use = { read: 0, atomicRead: 1, atomicWrite: 2, write: 3, free: 4 } as const;

/** Where a kernel's bad accesses go instead, so that one bug spoils nothing else. */
export const ZEROS = 0x2000;
export const SINK = 0x3000;
export const SINK_BYTES = 0x1000;

/** In place of an accessor's dimension, for the index of a C++ array. */
export const ARRAY_DIMENSION = -1;

/** A site has 16 bits. Each kernel module numbers its own from 1, and so does the host. */
export const MOST_SITES = 0xffff;

/** A `group_local_memory` object, or a variable that the work-items of a hierarchical kernel share. */
export interface LocalVariable {
  readonly offset: number;
  readonly size: number;
  readonly location?: SourceLocation;
}

export interface CheckedKernel {
  /** As it is with its probes, when it keeps more than the optimised kernel does. */
  readonly info: KernelInfo;
  readonly variables: readonly LocalVariable[];
}

/** What the wasm of a checked image says about itself. */
export interface CheckedModule {
  readonly kernels: readonly CheckedKernel[];
  readonly sites: readonly SourceLocation[];
  readonly constants: { readonly bytes: readonly number[]; readonly relocations: readonly number[] };
}

const SECTION = 'syclpad.check.1';

export function withCheckedSection(wasm: Uint8Array, description: CheckedModule): Uint8Array {
  return concatBytes([wasm, customSection(SECTION, encodeText(JSON.stringify(description)))]);
}

export function readCheckedSection(wasm: Uint8Array): CheckedModule | undefined {
  const contents = sectionOf(wasm);
  return contents && (JSON.parse(decodeText(contents.part(contents.remaining, 'the section').bytes)) as CheckedModule);
}

/** For a host object, or a program. */
export function markedAsChecked(wasm: Uint8Array): Uint8Array {
  return concatBytes([wasm, customSection(SECTION, new Uint8Array())]);
}

/** For an object, an executable or an image's wasm: whether it was built with probes. */
export function isChecked(wasm: Uint8Array): boolean {
  return sectionOf(wasm) !== undefined;
}

function sectionOf(wasm: Uint8Array): ByteReader | undefined {
  return readSections(new ByteReader(wasm, 'the program')).find(({ name }) => name === SECTION)?.contents;
}
