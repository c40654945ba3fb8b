import { stemOf } from '../driver/graph/sources.ts';
import { imageFileName, type ImageLabel, safeFileName } from '../formats/image-files.ts';
import { bytesOf, descendants, type FileNode, type InspectedBytes } from './tree.ts';

export interface ListedImage extends ImageLabel {
  readonly node: FileNode;
  /** Decompressed, if it is stored compressed. */
  readonly code: Uint8Array;
  readonly kernels: readonly string[];
  /** The member of an archive that holds it, as `lib.a(b.o)`. */
  readonly object?: string;
  /** A name to extract it under. */
  readonly fileName: string;
}

/** An image inside another, such as a fatbin's PTX, belongs to the outer one. */
export function imageNodes(root: FileNode): FileNode[] {
  return descendants(root, ({ kind }) => kind !== 'image' && kind !== 'host').filter(({ kind }) => kind === 'image');
}

/** The device code in a file, in the order of the file. */
export function listImages(file: InspectedBytes): ListedImage[] {
  const { root } = file;
  const members = root.children.some(({ kind }) => kind === 'member') ? root.children : [root];
  const found = members.flatMap((holder) =>
    imageNodes(holder).map((node) => ({
      node,
      target: node.builtFor?.target ?? 'unknown',
      architecture: node.builtFor?.architecture,
      format: node.content?.format ?? 'unknown',
      code: extractedBytes(file, node),
      kernels: kernelsOf(node),
      object: holder === root ? undefined : `${root.label}(${holder.label})`,
    })),
  );
  return found.map((image, index) => ({
    ...image,
    fileName: imageFileName(stemOf({ name: root.label }), index, image),
  }));
}

/** Those of the image's entry table, or, if it has none, those of its code. */
function kernelsOf(image: FileNode): string[] {
  const own = image.children.find(({ kind }) => kind === 'kernels');
  const nodes = own?.children ?? descendants(image, ({ kind }) => kind !== 'properties');
  const names = nodes.filter(({ kind }) => kind === 'kernel').map(({ label }) => label);
  return own ? names : [...new Set(names)];
}

export function extractedBytes(file: InspectedBytes, { content, span }: FileNode): Uint8Array {
  return bytesOf(file, content?.span ?? span);
}

/** An image's name is the same wherever it is extracted. */
export function extractedName(file: InspectedBytes, node: FileNode): string {
  const image = listImages(file).find((listed) => listed.node === node);
  const stem = [stemOf({ name: file.root.label }), ...(node === file.root ? [] : [node.label])].join('-');
  return image?.fileName ?? safeFileName(stem, node.content?.format ?? 'unknown');
}
