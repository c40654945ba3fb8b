import type { LinkedDeviceCode } from '../../compile/link-device.ts';
import type { DeviceImage } from '../../formats/image.ts';
import type { ObjectFile } from '../../formats/object-file.ts';
import type { Module } from '../../ir/ir.ts';

/** What flows along the edges of the graph. */
export type Artifact =
  | { readonly kind: 'source'; readonly name: string; readonly bytes: Uint8Array }
  | { readonly kind: 'host-ir'; readonly ir: string }
  /** `target` is a bundle id. */
  | { readonly kind: 'device-ir'; readonly ir: string; readonly target: string }
  /** One that is not `required` is a member of an archive, linked only if something needs it. */
  | { readonly kind: 'object'; readonly object: ObjectFile; readonly required: boolean }
  | { readonly kind: 'linked'; readonly code: LinkedDeviceCode }
  /** Optimised kernels. Only people read this: later nodes find them in the cache. */
  | { readonly kind: 'module'; readonly module: Module }
  | { readonly kind: 'image'; readonly image: DeviceImage }
  /** The contents of an output of the command. */
  | { readonly kind: 'file'; readonly bytes: Uint8Array };

export type ArtifactOf<Kind extends Artifact['kind']> = Extract<Artifact, { kind: Kind }>;

export function pick<Kind extends Artifact['kind']>(artifacts: readonly Artifact[], kind: Kind): ArtifactOf<Kind>[] {
  return artifacts.filter((artifact): artifact is ArtifactOf<Kind> => artifact.kind === kind);
}
