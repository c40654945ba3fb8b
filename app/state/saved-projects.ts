/** The list of saved projects, and what can be done with it. */
import { create } from 'zustand';
import type { Entry, Unreadable, Work } from '../project/entry.ts';
import { download } from '../ui/download.ts';
import { library, showSaved } from './autosave.ts';
import { showNotice } from './notices.ts';
import { useProject } from './project.ts';

interface SavedState {
  /** Absent until they have been listed. */
  readonly entries?: readonly Entry[];
  readonly unreadable: readonly Unreadable[];
}

export const useSaved = create<SavedState>(() => ({ unreadable: [] }));

export async function refreshSaved(): Promise<void> {
  const { entries, unreadable } = await library.list();
  const { id } = useProject.getState();
  useSaved.setState({ entries: entries.filter((entry) => entry.isEdited || entry.id === id), unreadable });
}

export async function openSaved(id: string): Promise<void> {
  const entry = await library.open(id);
  if (entry) showSaved(entry);
  else showNotice({ id: 'unopened', tone: 'error', text: 'That project is damaged, or another tab has deleted it.' });
}

export async function renameSaved(id: string, title: string): Promise<void> {
  if (id === useProject.getState().id) useProject.setState({ title, isEdited: true });
  else {
    const entry = await library.open(id);
    if (entry) await library.save({ ...entry, title });
  }
  await refreshSaved();
}

/** Gives what it deleted, for `restoreSaved`. */
export async function deleteSaved(id: string): Promise<Work | undefined> {
  const entry = await library.open(id);
  await library.remove(id);
  await refreshSaved();
  return entry;
}

export async function restoreSaved(work: Work): Promise<void> {
  await library.save(work);
  await refreshSaved();
}

export async function downloadUnreadable({ text }: Unreadable): Promise<void> {
  download('syclpad-saved-work.json', await text());
}

export async function deleteUnreadable({ remove }: Unreadable): Promise<void> {
  await remove();
  await refreshSaved();
}
