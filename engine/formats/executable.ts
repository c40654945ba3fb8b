import { errorAt } from '../diagnostic.ts';
import { ByteReader, concatBytes } from './bytes.ts';
import type { Executable } from './image.ts';
import { decodeImages, encodeImages, IMAGE_SECTION } from './image-section.ts';
import { customSection, readSections } from './wasm-sections.ts';

/** The host program with one more custom section, so that the file is still a WebAssembly module. */
export function writeExecutable({ program, images }: Executable): Uint8Array {
  return concatBytes([program, customSection(IMAGE_SECTION, encodeImages(images))]);
}

/** Throws a DiagnosticError for a file that is damaged, or is not one of ours. */
export function readExecutable(bytes: Uint8Array, fileName = 'the executable'): Executable {
  const section = readSections(new ByteReader(bytes, fileName)).find(({ name }) => name === IMAGE_SECTION);
  if (!section) {
    throw errorAt('damaged-file', `${fileName} has no ${IMAGE_SECTION} section: syclpad did not link it`);
  }
  return {
    program: concatBytes([bytes.subarray(0, section.start), bytes.subarray(section.end)]),
    images: decodeImages(section.contents),
  };
}
