/** Where the user is looking. */
import { create } from 'zustand';
import type { CodeLanguage } from '../../engine/inspect/kernel-code.ts';
import type { EditorPlace } from '../project/locations.ts';
import { selectFile, useProject } from './project.ts';

export const PANE_IDS = ['output', 'run', 'graph', 'bundle', 'code', 'selection', 'lab'] as const;
export type PaneId = (typeof PANE_IDS)[number];

interface ViewState {
  readonly pane: PaneId;
  /** The key of the kernel whose code is shown. The first kernel stands in for one that the build does not have. */
  readonly kernel?: string;
  readonly language: CodeLanguage;
  /** Shown beside the first. */
  readonly secondLanguage?: CodeLanguage;
  /** The editor moves its cursor here whenever this changes. */
  readonly revealed?: EditorPlace;
  /** The editor formats its file whenever this changes. */
  readonly formatRequest?: object;
  /** Changes whenever a pane is asked for, even the one that is shown. */
  readonly paneRequest?: object;
  readonly areShortcutsShown?: boolean;
  readonly areNotesFolded: boolean;
}

export const useView = create<ViewState>(() => ({ pane: 'output', language: 'wgsl', areNotesFolded: false }));

// Other notes are news, and are shown even if these were folded away.
useProject.subscribe(({ opening, project }, before) => {
  if (opening !== before.opening || project.notes !== before.project.notes) foldNotes(false);
});

export function showPane(pane: PaneId): void {
  useView.setState({ pane, paneRequest: {} });
}

export function showKernelCode(kernel: string): void {
  useView.setState({ pane: 'code', kernel });
}

export function chooseLanguage(language: CodeLanguage): void {
  useView.setState({ language });
}

export function chooseSecondLanguage(secondLanguage: CodeLanguage | undefined): void {
  useView.setState({ secondLanguage });
}

export function showShortcuts(areShortcutsShown: boolean): void {
  useView.setState({ areShortcutsShown });
}

export function foldNotes(areNotesFolded: boolean): void {
  useView.setState({ areNotesFolded });
}

export function formatActiveFile(): void {
  useView.setState({ formatRequest: {} });
}

export function revealInEditor(place: EditorPlace): void {
  selectFile(place.file);
  useView.setState({ revealed: { ...place } });
}
