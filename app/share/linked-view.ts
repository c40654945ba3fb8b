/** Where the user is looking, as a link carries it. */
import type { LinkState } from '../../engine/share/content.ts';
import { LANGUAGE_IDS } from '../code/languages.ts';
import { activeFile, selectFile, useProject } from '../state/project.ts';
import { PANE_IDS, useView } from '../state/view.ts';

export function describeView(): LinkState['view'] {
  const { pane, language, secondLanguage, kernel } = useView.getState();
  const file = activeFile(useProject.getState()).name;
  if (pane !== 'code') return { pane, file };
  return { pane, file, language, ...(secondLanguage && { secondLanguage }), ...(kernel && { kernel }) };
}

export function restoreView({ pane, file, language, secondLanguage, kernel }: LinkState['view']): void {
  selectFile(file ?? '');
  useView.setState((view) => ({
    pane: PANE_IDS.find((id) => id === pane) ?? 'output',
    language: LANGUAGE_IDS.find((id) => id === language) ?? view.language,
    secondLanguage: LANGUAGE_IDS.find((id) => id === secondLanguage),
    kernel,
  }));
}
