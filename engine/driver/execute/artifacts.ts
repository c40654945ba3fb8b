import type { LinkedDeviceCode } from '../../compile/link-device.ts';
import type { DeviceImage } from '../../formats/image.ts';
import type { ObjectFile } from '../../formats/object-file.ts';

/** What flows along the edges of the graph. */
export type Artifact =
  | { readonly kind: 'host-ir'; readonly ir: string }
  /** `target` is a bundle id. */
  | { readonly kind: 'device-ir'; readonly ir: string; readonly target: string }
  /** One that is not `required` is a member of an archive, linked only if something needs it. */
  | { readonly kind: 'object'; readonly object: ObjectFile; readonly required: boolean }
  | { readonly kind: 'linked'; readonly code: LinkedDeviceCode }
  | { readonly kind: 'image'; readonly image: DeviceImage }
  /** The contents of an output of the command. */
  | { readonly kind: 'file'; readonly bytes: Uint8Array };

export type ArtifactOf<Kind extends Artifact['kind']> = Extract<Artifact, { kind: Kind }>;

export function pick<Kind extends Artifact['kind']>(artifacts: readonly Artifact[], kind: Kind): ArtifactOf<Kind>[] {
  return artifacts.filter((artifact): artifact is ArtifactOf<Kind> => artifact.kind === kind);
}

/** What the node made, as against what it passed on. Undefined when that is nothing. */
export function sizeOfNew(outputs: readonly Artifact[], inputs: readonly Artifact[]): number | undefined {
  const made = outputs.filter((artifact) => !inputs.includes(artifact));
  return made.length > 0 ? made.reduce((size, artifact) => size + sizeOf(artifact), 0) : undefined;
}

function sizeOf(artifact: Artifact): number {
  const total = (parts: readonly ({ length: number } | undefined)[]): number =>
    parts.reduce((size, part) => size + (part?.length ?? 0), 0);
  switch (artifact.kind) {
    case 'host-ir':
    case 'device-ir':
      return artifact.ir.length;
    case 'object':
      return total([artifact.object.host, ...artifact.object.deviceIr.values()]);
    case 'linked':
      return artifact.code.ir.length;
    case 'image':
      return total([artifact.image.code, artifact.image.wasm, artifact.image.kernelIr]);
    case 'file':
      return artifact.bytes.length;
  }
}
