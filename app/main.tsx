import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { present } from '../engine/expect.ts';
import './ui/base.css';
import { prepareForOffline } from './delivery/offline.ts';
import { followAddress } from './share/follow-address.ts';
import { App } from './shell/App.tsx';
import { restorePairing } from './state/agent.ts';
import { startAutosave } from './state/autosave.ts';
import { compiler } from './state/compiler.ts';
import { announceMachine, followMachine } from './state/machine.ts';
import { startTheme } from './state/theme.ts';

startTheme();
prepareForOffline();
announceMachine();
void restorePairing();

// The workers' scripts and the toolchain would take the line from the editor. A run that comes sooner starts them.
void import('./editor/SourceEditor.tsx')
  .then(
    ({ editorShown }) => editorShown,
    () => undefined,
  )
  .then(() => {
    compiler.start();
    followMachine();
  });

void startAutosave()
  .then(followAddress)
  .then(() => {
    createRoot(present(document.getElementById('root'))).render(
      <StrictMode>
        <App />
      </StrictMode>,
    );
  });
