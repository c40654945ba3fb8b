/** The files that a finished node gives the user. */
import { textOf } from '../../codegen/listing.ts';
import { generateOpenClC } from '../../codegen/opencl/index.ts';
import { present } from '../../expect.ts';
import { encodeText } from '../../formats/bytes.ts';
import type { DeviceImage } from '../../formats/image.ts';
import { imageFileName, type ImageLabel } from '../../formats/image-files.ts';
import { type ObjectFile, writeFatObject, writeImageObject } from '../../formats/object-file.ts';
import { parseModule } from '../../ir/parse.ts';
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
  const dumps = imagesIn(artifacts).flatMap((image, index) =>
    Array.from(dumpsOf(image), ([format, code]): [string, Uint8Array] => [
      `${dumpFolder}/${imageFileName(stemOf({ name }), index, { ...image, format })}`,
      code,
    ]),
  );
  return [output, ...dumps];
}

/** An image's own code, its kernel IR, and the OpenCL C that stands in for SPIR-V where a driver takes none. */
function dumpsOf({ format, code, kernelIr, kernels }: DeviceImage): Map<ImageLabel['format'], Uint8Array> {
  const dumps = new Map<ImageLabel['format'], Uint8Array>(format === 'none' ? [] : [[format, code]]);
  if (kernelIr === undefined) return dumps;
  dumps.set('llvm-ir', encodeText(kernelIr));
  if (format !== 'spirv') return dumps;
  const source = generateOpenClC(parseModule(kernelIr), kernels, { softenDoubles: false });
  return dumps.set('opencl-c', encodeText(textOf(source)));
}

function contentsOf(artifacts: readonly Artifact[]): Uint8Array {
  const [file] = pick(artifacts, 'file');
  if (file) return file.bytes;
  const object = pick(artifacts, 'object')[0]?.object;
  return object ? objectBytes(object) : encodeText(present(pick(artifacts, 'device-ir')[0], "a root's output").ir);
}

export function objectBytes({ host, deviceIr, images }: ObjectFile): Uint8Array {
  if (!host) return writeImageObject(images);
  return deviceIr.size > 0 ? writeFatObject(host, deviceIr) : host;
}
