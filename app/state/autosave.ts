import { encodeWork, findSlot } from '../project/storage.ts';
import { download } from '../ui/download.ts';
import { dismissNotice, showNotice } from './notices.ts';
import { useProject } from './project.ts';

/** Restores the user's work, saves every change, and follows the changes of other tabs so that none overwrites them. */
export function startAutosave(): void {
  let key: string | undefined;
  let restoring = false;

  const restore = (): void => {
    const slot = findSlot(localStorage);
    key = slot.key;
    if (slot.work) {
      restoring = true;
      useProject.setState(slot.work);
      restoring = false;
    } else if (slot.unreadable !== undefined) {
      warnUnreadable(slot.unreadable);
    }
  };

  try {
    restore();
  } catch {
    warnUnsaved('This browser does not let the page store anything');
    return;
  }
  window.addEventListener('storage', (event) => {
    if (event.key === key) restore();
  });

  useProject.subscribe((work, before) => {
    const changed = work.project !== before.project || work.shelf !== before.shelf || work.device !== before.device;
    if (!changed || restoring || key === undefined) return;
    try {
      localStorage.setItem(key, encodeWork(work));
      dismissNotice('unsaved');
    } catch {
      warnUnsaved("The browser's storage is full or disabled");
    }
  });
}

function warnUnsaved(reason: string): void {
  showNotice({
    id: 'unsaved',
    tone: 'warning',
    text: `${reason}, so your changes are not being saved. Copy your work before you close this tab.`,
  });
}

function warnUnreadable(text: string): void {
  showNotice({
    id: 'unreadable',
    tone: 'warning',
    text: 'Your saved work is damaged, or comes from a newer syclpad. It is left as it is, and new work is saved beside it.',
    action: { label: 'Download it', perform: () => download('syclpad-saved-work.json', text) },
  });
}
