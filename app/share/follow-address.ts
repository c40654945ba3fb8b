/** Opens the link in the address bar, or one that is pasted into the page. */
import { messageOf } from '../../engine/expect.ts';
import { fragmentIn } from '../../engine/share/link-mark.ts';
import { dismissNotice, showNotice } from '../state/notices.ts';
import { useProject } from '../state/project.ts';
import { checkProject } from '../state/run-project.ts';
import { openSaved } from '../state/saved-projects.ts';

/** A long fragment with another start is a link too, only a mangled one. */
const LINK_FRAGMENT = /^#(v(\d|$)|.{24})/;
const LINK_NOTICE = 'link';
const OWN_WORK_NOTICE = 'own-work';
const CHECK_NOTICE = 'link-check';

/** Settles once the link, if there is one, is open. */
export function followAddress(): Promise<void> {
  useProject.subscribe(({ opening }, before) => {
    if (opening !== before.opening) [LINK_NOTICE, OWN_WORK_NOTICE, CHECK_NOTICE].forEach(dismissNotice);
  });
  window.addEventListener('hashchange', () => void openAddress());
  // Before the editor, which keeps the event to itself.
  window.addEventListener('paste', followPasted, { capture: true });
  return openAddress();
}

/** A link that is pasted into a field may be meant as text, so opening it is only offered. */
function followPasted({ clipboardData, target }: ClipboardEvent): void {
  const fragment = fragmentIn(clipboardData?.getData('text') ?? '');
  if (fragment === undefined || !(target instanceof Element) || target.closest('dialog')) return;
  const perform = (): void => location.assign(fragment);
  if (!target.closest('input, textarea, .monaco-editor')) return perform();
  const action = { label: 'Open it', perform };
  showNotice({ id: LINK_NOTICE, tone: 'info', text: 'What you have pasted holds a share link.', action });
}

async function openAddress(): Promise<void> {
  const { hash } = location;
  if (!LINK_FRAGMENT.test(hash)) return;
  try {
    const { openLink } = await import('./open-link.ts');
    const before = useProject.getState();
    const link = openLink(hash);
    if (link && before.isEdited) offerOwnWork(before.id);
    if (link?.check) offerCheck();
    forgetOnChange(hash);
  } catch (error) {
    showNotice({ id: LINK_NOTICE, tone: 'error', text: `The link could not be opened: ${messageOf(error)}` });
  }
}

function offerOwnWork(id: string): void {
  showNotice({
    id: OWN_WORK_NOTICE,
    tone: 'info',
    text: 'The link has opened as a new project. What you were working on is in My projects.',
    action: { label: 'Go back to it', perform: () => void openSaved(id) },
  });
}

function offerCheck(): void {
  const action = { label: 'Check it', perform: checkProject };
  showNotice({ id: CHECK_NOTICE, tone: 'info', text: 'This link is meant to be run under the checker.', action });
}

/** The address keeps the link for as long as it is true. After that, a reload must bring back the edits instead. */
function forgetOnChange(hash: string): void {
  const stop = useProject.subscribe((now, before) => {
    if (now.project === before.project && now.device === before.device) return;
    stop();
    if (location.hash === hash) history.replaceState(null, '', location.pathname + location.search);
  });
}
