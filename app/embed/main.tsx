/** The page for an iframe. It starts no autosave and no pairing, and the compiler loads with the first build. */
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { present } from '../../engine/expect.ts';
import '../ui/base.css';
import { openLink } from '../share/open-link.ts';
import { Notices } from '../shell/Notices.tsx';
import { followMachine } from '../state/machine.ts';
import { startTheme } from '../state/theme.ts';
import { Embed } from './Embed.tsx';

startTheme();
const link = openLink(location.href);
window.addEventListener('hashchange', () => location.reload());
followMachine();

createRoot(present(document.getElementById('root'))).render(<StrictMode>{link ? <Embed /> : <Notices />}</StrictMode>);
