/** Reads any file that syclpad or DPC++ makes. */
import { DiagnosticError } from '../diagnostic.ts';
import { present } from '../expect.ts';
import { ByteReader } from '../formats/bytes.ts';
import { readObjects } from '../formats/object-file.ts';
import { formatOf } from '../formats/signatures.ts';
import { startZstd } from '../formats/zstd.ts';
import { describeFile } from './describe/contents.ts';
import { checkFileSize } from './limits.ts';
import type { InspectedBytes } from './tree.ts';
import { Part, Survey } from './tree-builder.ts';

/** Gives `inspectBytes`, once its decompressors have started. */
export async function loadInspector(): Promise<typeof inspectBytes> {
  await startZstd();
  return inspectBytes;
}

/** Whatever the bytes are, it returns: what could not be read is among the `problems`. */
function inspectBytes(bytes: Uint8Array, name: string): InspectedBytes {
  const file = new ByteReader(bytes, name);
  const survey = new Survey(file);
  const top = new Part(survey, 'file', name, file);
  try {
    checkFileSize(bytes.length, name);
    describeFile(top, file);
  } catch (error) {
    if (!(error instanceof DiagnosticError)) throw error;
    top.report(error);
  }
  const ids = new Map<Part, number>();
  const root = top.finish(ids);
  const problems = survey.problems.map(({ part, ...problem }) => ({ ...problem, node: present(ids.get(part)) }));
  const isUnderstood = problems.every(({ kind }) => kind === 'damaged-file');
  return {
    bytes,
    root,
    decompressed: survey.decompressed,
    problems,
    linkRefusal: isUnderstood ? linkRefusal(bytes, name) : undefined,
  };
}

/** The link's own words. It refuses syclpad's executables too, but nobody needs telling. */
function linkRefusal(bytes: Uint8Array, name: string): string | undefined {
  try {
    if (formatOf(bytes) !== 'wasm') readObjects(bytes, name);
    return undefined;
  } catch (error) {
    if (!(error instanceof DiagnosticError)) throw error;
    return error.diagnostics.find(({ kind }) => kind === 'link')?.message;
  }
}
