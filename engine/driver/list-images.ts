import { readDeviceUnit } from '../compile/device-unit.ts';
import { encodeText } from '../formats/bytes.ts';
import { readExecutable } from '../formats/executable.ts';
import type { DeviceImage } from '../formats/image.ts';
import { imageFileName, type ImageLabel } from '../formats/image-files.ts';
import { isExecutable, type ObjectFile, readObjects } from '../formats/object-file.ts';
import { shortNameOf, TRIPLES } from './command/targets.ts';
import { stemOf } from './graph/sources.ts';

interface FoundImage extends ImageLabel {
  readonly code: Uint8Array;
  readonly kernels: readonly string[];
  /** The member of an archive that holds it. */
  readonly object?: string;
}

export interface ListedImage extends FoundImage {
  /** A name to extract it under. */
  readonly fileName: string;
}

/** The device code in an executable, an object or an archive, in the order of the file. */
export function listImages(bytes: Uint8Array, name: string): ListedImage[] {
  const found = isExecutable(bytes, name)
    ? readExecutable(bytes, name).images.map(fromImage)
    : readObjects(bytes, name).flatMap((object) =>
        fromObject(object).map((image) => (object.name === name ? image : { ...image, object: object.name })),
      );
  return found.map((image, index) => ({ ...image, fileName: imageFileName(stemOf({ name }), index, image) }));
}

function fromImage({ target, architecture, format, code, kernels }: DeviceImage): FoundImage {
  return { target, architecture, format, code, kernels: kernels.map(({ name }) => name) };
}

function fromObject({ deviceIr, images }: ObjectFile): FoundImage[] {
  const entries = Array.from(deviceIr, ([id, ir]): FoundImage => {
    const triple = TRIPLES.find((target) => id.startsWith(`${target.triple}-`))?.triple;
    return {
      target: shortNameOf({ triple: id }),
      architecture: triple && id.slice(triple.length + 1),
      format: 'llvm-ir',
      code: encodeText(ir),
      kernels: readDeviceUnit(ir).kernels.map(({ name }) => name),
    };
  });
  return [...entries, ...images.map(fromImage)];
}
