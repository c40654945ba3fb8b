/** The files that a finished node gives the user. */
import { present } from '../../expect.ts';
import { encodeText } from '../../formats/bytes.ts';
import { codeOf, imageFileName } from '../../formats/image-files.ts';
import { writeFatObject } from '../../formats/object-file.ts';
import { stemOf } from '../graph/sources.ts';
import type { Build } from '../inputs.ts';
import { type Artifact, pick } from './artifacts.ts';
import { imagesIn } from './links.ts';

export function outputFiles(
  { dumpFolder }: Build,
  name: string,
  artifacts: readonly Artifact[],
): [string, Uint8Array][] {
  const output: [string, Uint8Array] = [name, contentsOf(artifacts)];
  if (dumpFolder === undefined) return [output];
  const dumps = imagesIn(artifacts).map((image, index): [string, Uint8Array] => [
    `${dumpFolder}/${imageFileName(stemOf({ name }), index, image)}`,
    codeOf(image),
  ]);
  return [output, ...dumps.filter(([, code]) => code.length > 0)];
}

function contentsOf(artifacts: readonly Artifact[]): Uint8Array {
  const [file] = pick(artifacts, 'file');
  if (file) return file.bytes;
  const object = pick(artifacts, 'object')[0]?.object;
  if (!object) return encodeText(present(pick(artifacts, 'device-ir')[0], "a root's output").ir);
  const host = present(object.host);
  return object.deviceIr.size > 0 ? writeFatObject(host, object.deviceIr) : host;
}
