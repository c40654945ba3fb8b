import type { ReactNode } from 'react';
import { showShortcuts, useView } from '../state/view.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { CHECK_SHORTCUT, FORMAT_SHORTCUT, keyNames, RUN_SHORTCUT } from './shortcut.ts';

const GROUPS = {
  Anywhere: {
    Run: RUN_SHORTCUT,
    Check: CHECK_SHORTCUT,
    Stop: 'Mod+.',
    'Next part of the page': 'F6',
    'Previous part': 'Shift+F6',
    'Move among tabs': '← →',
    'This list': 'F1',
  },
  'In the editor': {
    'Leave the editor': 'Escape, Tab',
    Complete: 'Ctrl+Space',
    'Show parameters': 'Mod+Shift+Space',
    'Help for this name': 'Mod+K, Mod+I',
    'Next problem': 'F8',
    Format: FORMAT_SHORTCUT,
    'Comment out': 'Mod+/',
    Find: 'Mod+F',
  },
};

export function ShortcutsDialog(): ReactNode {
  if (!useView((view) => view.areShortcutsShown)) return null;
  return (
    <Dialog title="Keyboard shortcuts" size="medium" onClose={() => showShortcuts(false)}>
      <div className="shortcuts" role="group" aria-label="Shortcuts" tabIndex={0}>
        {Object.entries(GROUPS).map(([title, shortcuts]) => (
          <section key={title}>
            <h3>{title}</h3>
            <dl>
              {Object.entries(shortcuts).map(([action, keys]) => (
                <div key={action}>
                  <dt>{action}</dt>
                  <dd>
                    {keys.split(', ').map((stroke) => (
                      <kbd key={stroke}>{keyNames(stroke)}</kbd>
                    ))}
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
