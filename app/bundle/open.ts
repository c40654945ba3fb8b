/** The files that the user has opened for inspection. They are no part of the project. */
import { create } from 'zustand';
import { showPane } from '../state/view.ts';

export interface InspectedFile {
  readonly name: string;
  readonly bytes: Uint8Array;
}

interface OpenedFiles {
  readonly opened: readonly InspectedFile[];
}

export const useOpenedFiles = create<OpenedFiles>(() => ({ opened: [] }));

/** Shows any file in the Bundle pane. It takes the place of an opened file of the same name. */
export function inspectFile(name: string, bytes: Uint8Array): void {
  useOpenedFiles.setState(({ opened }) => ({
    opened: [...opened.filter((file) => file.name !== name), { name, bytes }],
  }));
  showPane('bundle');
}
