import type { Project } from '../../engine/project/project.ts';
import { DEFAULT_TOOLCHAIN } from '../../engine/releases.ts';

/** Today's release as it is, on real devices. */
export function isPlain({ toolchain: { release, defects, faults }, machine }: Project): boolean {
  return release === DEFAULT_TOOLCHAIN.release && defects.length + faults.length === 0 && machine === '';
}
