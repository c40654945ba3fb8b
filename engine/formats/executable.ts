import * as v from 'valibot';
import { errorAt } from '../diagnostic.ts';
import { ToolchainSchema } from '../project/schema.ts';
import type { ToolchainChoice } from '../releases.ts';
import { ByteReader, concatBytes, encodeText } from './bytes.ts';
import { decodeImages } from './decode-images.ts';
import type { Executable } from './image.ts';
import { encodeImages, IMAGE_SECTION } from './image-section.ts';
import { readJson } from './json.ts';
import { newerFormat } from './newer.ts';
import { customSection, readSections } from './wasm-sections.ts';

export const TOOLCHAIN_SECTION = 'syclpad.toolchain';

const Names = v.array(v.string());
const AnyToolchain = v.object({ release: v.string(), fixes: Names, defects: Names, faults: Names });

/** The host program with two more custom sections, so that the file is still a WebAssembly module. */
export function writeExecutable({ program, images, toolchain }: Executable): Uint8Array {
  return concatBytes([
    program,
    customSection(TOOLCHAIN_SECTION, encodeText(JSON.stringify(v.parse(ToolchainSchema, toolchain)))),
    customSection(IMAGE_SECTION, encodeImages(images)),
  ]);
}

/** Throws a DiagnosticError for a file that is damaged, or is not one of ours. */
export function readExecutable(bytes: Uint8Array, fileName = 'the executable'): Executable {
  const sections = readSections(new ByteReader(bytes, fileName));
  const [toolchain, images] = [TOOLCHAIN_SECTION, IMAGE_SECTION].map((wanted) =>
    sections.find(({ name }) => name === wanted),
  );
  if (!toolchain || !images) {
    const missing = images ? TOOLCHAIN_SECTION : IMAGE_SECTION;
    throw errorAt('damaged-file', `${fileName} has no ${missing} section: it is cut short, or syclpad did not link it`);
  }
  return {
    program: bytes.subarray(0, Math.min(toolchain.start, images.start)),
    images: decodeImages(images.contents),
    toolchain: readToolchain(toolchain.contents),
  };
}

export function readToolchain(section: ByteReader): ToolchainChoice {
  const record = readJson(
    section.part(section.remaining, 'the toolchain'),
    AnyToolchain,
    'the record of the toolchain',
  );
  const known = v.safeParse(ToolchainSchema, record);
  if (known.success) return known.output;
  throw newerFormat(section.fileName, `it was linked with ${known.issues[0].received}, which this one does not know`);
}
