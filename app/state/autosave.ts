/** Restores the user's work, saves every change, and follows what other tabs do to the same project. */
import { create } from 'zustand';
import { sameProject } from '../../engine/project/project.ts';
import { Database } from '../project/database.ts';
import { titleOf, type Entry, type Work } from '../project/entry.ts';
import { Library } from '../project/library.ts';
import { readLocal, writeLocal } from '../project/web-storage.ts';
import { dismissNotice, showNotice } from './notices.ts';
import { showWork, useProject } from './project.ts';

/** The id of the open project: a tab's own in sessionStorage, and the latest of any tab in localStorage. */
const OPEN_KEY = 'syclpad.open';
/** A database that does not answer must not hold up the page. */
const RESTORE_PATIENCE_MS = 4000;
const SAVING_NOTICE = 'saving';

export const NOT_SAVING =
  "The browser's storage is full or disabled, so your changes are not being saved. Share a link or download a zip before you close this tab.";

export const useAutosave = create<{ readonly isFailing: boolean }>(() => ({ isFailing: false }));

export const library = new Library(new Database(), { onSaved, onSettled });
const otherTabs = new BroadcastChannel('syclpad.projects');
let isRestoring = false;

/** Settles once the tab shows its project. Nothing is stored unless this is called. */
export function startAutosave(): Promise<void> {
  useProject.subscribe((work, before) => {
    const isSame = work.project === before.project && hasSameSettings(work, before);
    if (isSame || isRestoring) return;
    const saved = library.save(work);
    rememberOpen(work.id);
    if (work.id !== before.id) void saved.then(() => library.dropOldUntouched());
  });
  otherTabs.addEventListener('message', ({ data }) => {
    if (data === useProject.getState().id) void follow();
  });
  document.addEventListener('visibilitychange', () => void follow());
  window.addEventListener('beforeunload', (event) => {
    if (useAutosave.getState().isFailing && library.hasUnsavedEdits) event.preventDefault();
  });
  return Promise.race([restore(), new Promise<void>((resolve) => setTimeout(resolve, RESTORE_PATIENCE_MS))]);
}

export function showSaved(entry: Entry): void {
  withoutSaving(() => showWork(entry));
  rememberOpen(entry.id);
}

async function restore(): Promise<void> {
  const atStart = useProject.getState();
  const wanted = [readLocal(OPEN_KEY, 'sessionStorage'), readLocal(OPEN_KEY)];
  await library.recover();
  const { entries, unreadable } = await library.list();
  const [found = entries[0]] = wanted.flatMap((id) => entries.filter((entry) => entry.id === id));
  const entry = found && (await library.open(found.id));
  if (entry && useProject.getState().project === atStart.project) showSaved(entry);
  if (unreadable.length > 0 || (found && !entry)) {
    const text = 'Some saved work is damaged, or comes from a newer syclpad. It is left as it is, in My projects.';
    showNotice({ id: 'unreadable', tone: 'warning', text });
  }
}

async function follow(): Promise<void> {
  if (document.hidden) return;
  const entry = await library.open(useProject.getState().id);
  const shown = useProject.getState();
  if (entry?.id !== shown.id || (hasSameSettings(entry, shown) && sameProject(entry.project, shown.project))) return;
  const { title, isEdited, device, project } = entry;
  withoutSaving(() => useProject.setState({ title, isEdited, device, project }));
}

function onSaved(id: string, saved: Entry): void {
  otherTabs.postMessage(saved.id);
  if (saved.id === id) return;
  if (useProject.getState().id === id) {
    withoutSaving(() => useProject.setState({ id: saved.id, title: saved.title }));
    rememberOpen(saved.id);
  }
  const text = `Two tabs changed one project at once. Both versions are in My projects: see “${titleOf(saved)}”.`;
  showNotice({ id: 'copied', tone: 'info', text });
}

function onSettled(isFailing: boolean): void {
  if (isFailing === useAutosave.getState().isFailing) return;
  useAutosave.setState({ isFailing });
  if (isFailing) explainSaving();
  else dismissNotice(SAVING_NOTICE);
}

/** For whoever presses Ctrl+S, too. */
export function explainSaving(): void {
  const saved = 'Your work is saved as you type, in My projects. For a file, download a zip from the Project menu.';
  if (useAutosave.getState().isFailing) showNotice({ id: SAVING_NOTICE, tone: 'warning', text: NOT_SAVING });
  else showNotice({ id: SAVING_NOTICE, tone: 'info', text: saved });
}

function hasSameSettings(a: Work, b: Work): boolean {
  return a.id === b.id && a.title === b.title && a.device === b.device && a.isEdited === b.isEdited;
}

function rememberOpen(id: string): void {
  writeLocal(OPEN_KEY, id, 'sessionStorage');
  writeLocal(OPEN_KEY, id);
}

function withoutSaving(change: () => void): void {
  isRestoring = true;
  try {
    change();
  } finally {
    isRestoring = false;
  }
}
