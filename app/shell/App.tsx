import { useEffect, type ReactNode } from 'react';
import { explainSaving } from '../state/autosave.ts';
import { checkProject, runProject, stopRun } from '../state/run-project.ts';
import { showShortcuts } from '../state/view.ts';
import { ModelBanner } from '../toolchain/ModelBanner.tsx';
import { Header } from './Header.tsx';
import { Notices } from './Notices.tsx';
import { onShortcuts } from './shortcut.ts';
import { ShortcutsDialog } from './ShortcutsDialog.tsx';
import { StatusBar } from './StatusBar.tsx';
import { focusNextStop, focusStop } from './stops.ts';
import { Workbench } from './Workbench.tsx';
import './shell.css';

const SHORTCUTS = {
  'Mod+Enter': runProject,
  'Mod+Shift+Enter': checkProject,
  'Mod+.': stopRun,
  F6: () => focusNextStop('forward'),
  'Shift+F6': () => focusNextStop('back'),
  F1: () => showShortcuts(true),
  // Out of habit, and the browser would offer to save the page.
  'Mod+s': explainSaving,
};

export function App(): ReactNode {
  useEffect(() => onShortcuts(SHORTCUTS), []);
  return (
    <div className="app">
      <nav className="skip-links" aria-label="Skip to">
        <button type="button" className="button" onClick={() => focusStop('editor')}>
          Skip to the editor
        </button>
        <button type="button" className="button" onClick={() => focusStop('results')}>
          Skip to the results
        </button>
      </nav>
      <Header />
      <ModelBanner />
      <Notices />
      <Workbench />
      <StatusBar />
      <ShortcutsDialog />
    </div>
  );
}
