/** The files that the user has opened for inspection, which are no part of the project, and the one that is shown. */
import { create } from 'zustand';
import { useBuild } from '../state/build.ts';
import { showPane } from '../state/view.ts';

export interface InspectedFile {
  readonly origin: 'built' | 'opened';
  readonly name: string;
  readonly bytes: Uint8Array;
}

interface BundleFiles {
  readonly opened: readonly InspectedFile[];
  /** From `keyOf`. The build's last output stands in for a file that is gone. */
  readonly chosen?: string;
}

export const useBundleFiles = create<BundleFiles>(() => ({ opened: [] }));

/** The same from one build to the next. */
export function keyOf({ origin, name }: Pick<InspectedFile, 'origin' | 'name'>): string {
  return `${origin} ${name}`;
}

/** Shows any file in the Bundle pane. It takes the place of an opened file of the same name. */
export function inspectFile(name: string, bytes: Uint8Array): void {
  const isBuilt = useBuild.getState().build?.outputs.get(name) === bytes;
  const file: InspectedFile = { origin: isBuilt ? 'built' : 'opened', name, bytes };
  useBundleFiles.setState(({ opened }) => ({
    opened: isBuilt ? opened : [...opened.filter((other) => other.name !== name), file],
    chosen: keyOf(file),
  }));
  showPane('bundle');
}

export function chooseFile(chosen: string): void {
  useBundleFiles.setState({ chosen });
}

export function closeFile(file: InspectedFile): void {
  useBundleFiles.setState(({ opened }) => ({ opened: opened.filter((other) => other !== file) }));
}
