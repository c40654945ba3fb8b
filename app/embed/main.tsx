/** The page for an iframe. It starts no autosave and no pairing, and the compiler loads with the first build. */
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { present } from '../../engine/expect.ts';
import '../ui/base.css';
import { openLink } from '../share/open-link.ts';
import { Notices } from '../shell/Notices.tsx';
import { followMachine } from '../state/machine.ts';
import { dismissNotice, useNotices } from '../state/notices.ts';
import { startTheme } from '../state/theme.ts';
import { Embed } from './Embed.tsx';

startTheme();
const link = openLink(location.href);
window.addEventListener('hashchange', () => location.reload());

// That a frame has one thread is no news to its reader, and there is little room.
void followMachine().then(() => {
  if (useNotices.getState().notices.some(({ id, tone }) => id === 'machine' && tone === 'info'))
    dismissNotice('machine');
});

createRoot(present(document.getElementById('root'))).render(<StrictMode>{link ? <Embed /> : <Notices />}</StrictMode>);
