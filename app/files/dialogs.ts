/** Which of the Project menu's dialogs is open. */
import { create } from 'zustand';
import type { Opened } from '../../engine/project-files/open.ts';
import type { Survey } from '../../engine/project-files/programs.ts';

export type ProjectDialog =
  | { readonly kind: 'open'; readonly opened: Opened; readonly survey: Survey }
  | { readonly kind: 'paste-report' }
  | { readonly kind: 'report' };

export const useProjectDialog = create<{ readonly dialog?: ProjectDialog }>(() => ({}));

export function showDialog(dialog: ProjectDialog): void {
  useProjectDialog.setState({ dialog });
}

export function closeDialog(): void {
  useProjectDialog.setState({ dialog: undefined });
}
