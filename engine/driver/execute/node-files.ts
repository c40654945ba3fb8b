/** What flows along the graph's edges, as files that a person can open. */
import { encodeText } from '../../formats/bytes.ts';
import { imageFileName } from '../../formats/image-files.ts';
import { printModule } from '../../ir/print.ts';
import { fileNameOf } from '../../toolchain/files.ts';
import { bundleIdOf } from '../command/targets.ts';
import type { Action } from '../graph/action.ts';
import { stemOf } from '../graph/sources.ts';
import type { Artifact } from './artifacts.ts';
import { objectBytes } from './outputs.ts';

export interface NodeFile {
  readonly name: string;
  /** Most are never opened, and some are costly to write out. */
  readonly read: () => Uint8Array;
}

/** `output` is the name that the command gives to the node's result, if it is a root. */
export function filesOf(artifacts: readonly Artifact[], { origin, target }: Action, output?: string): NodeFile[] {
  const stem = stemOf(origin ?? { name: 'a' });
  const lane = target ? bundleIdOf(target) : 'device';
  return artifacts.map((artifact, index) => {
    switch (artifact.kind) {
      case 'source':
        return { name: artifact.name, read: () => artifact.bytes };
      case 'host-ir':
        return { name: `${stem}-host.ll`, read: () => encodeText(artifact.ir) };
      case 'device-ir':
        return { name: `${stem}-${artifact.target}.ll`, read: () => encodeText(artifact.ir) };
      case 'object':
        return { name: fileNameOf(artifact.object.name), read: () => objectBytes(artifact.object) };
      case 'linked':
        return { name: `linked-${lane}.ll`, read: () => encodeText(artifact.code.ir) };
      case 'module':
        return { name: `module-${index}-${lane}.ll`, read: () => encodeText(printModule(artifact.module)) };
      case 'image':
        return { name: imageFileName('image', index, artifact.image), read: () => artifact.image.code };
      case 'file':
        return { name: output ?? `${stem}-host.out`, read: () => artifact.bytes };
    }
  });
}
