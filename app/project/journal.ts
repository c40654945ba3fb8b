/**
 * Work in localStorage. IndexedDB answers too late for a tab that is closing or crashing, so each change is noted here
 * first, until the database has it. Version 1 kept all work here.
 */
import * as v from 'valibot';
import type { Project } from '../../engine/project/project.ts';
import { ProjectSchema } from '../../engine/project/schema.ts';
import { ENTRY_VERSION, newId, readEntry, withoutData, type Entry, type Unreadable } from './entry.ts';
import { localKeys, readLocal, writeLocal } from './web-storage.ts';

const JOURNAL = 'syclpad.journal.';
const VERSION_1 = 'syclpad.work.';
/** Noting more than this at each keystroke would slow typing. The database still gets every change. */
const MAX_NOTED_CHARACTERS = 1 << 20;

const Json = v.pipe(v.string(), v.parseJson());

const Version1Schema = v.object({
  version: v.literal(1),
  project: ProjectSchema,
  shelf: v.array(v.object({ shelvedAt: v.number(), project: ProjectSchema })),
  device: v.string(),
});

/** Entries that the database may not have yet. They lack their data files. */
export interface Note {
  readonly entries: readonly Entry[];
  /** To be called once the database has them. */
  readonly erase: () => void;
}

export function note(entry: Entry): Note {
  const key = JOURNAL + entry.revision.writer;
  const size = entry.project.files.reduce((sum, { text }) => sum + text.length, 0);
  if (size <= MAX_NOTED_CHARACTERS) writeLocal(key, JSON.stringify(withoutData(entry)));
  // If this change was not noted, an earlier note stays: it may be all that there is.
  const text = readLocal(key);
  return { entries: [entry], erase: () => eraseUnchanged(key, text) };
}

export function findNotes(): { notes: Note[]; unreadable: Unreadable[] } {
  const notes: Note[] = [];
  const unreadable: Unreadable[] = [];
  for (const key of localKeys().filter((name) => name.startsWith(JOURNAL) || name.startsWith(VERSION_1))) {
    const text = readLocal(key);
    if (text === undefined) continue;
    const entries = readNote(text);
    const erase = (): void => eraseUnchanged(key, text);
    if (entries) notes.push({ entries, erase });
    else unreadable.push({ key, text: () => Promise.resolve(text), remove: () => Promise.resolve().then(erase) });
  }
  return { notes, unreadable };
}

export function readNote(text: string): Entry[] | undefined {
  const json = v.safeParse(Json, text);
  if (!json.success) return undefined;
  const entry = readEntry(json.output);
  if (entry) return [entry];
  const old = v.safeParse(Version1Schema, json.output);
  if (!old.success) return undefined;
  const { project, shelf, device } = old.output;
  return [upgrade(project, device, Date.now()), ...shelf.map((item) => upgrade(item.project, device, item.shelvedAt))];
}

function upgrade(project: Project, device: string, savedAt: number): Entry {
  const revision = { writer: newId(), count: 1 };
  return { version: ENTRY_VERSION, id: newId(), title: '', isEdited: true, device, project, savedAt, revision };
}

/** The tab that wrote a note may have written a newer one since. */
function eraseUnchanged(key: string, text: string | undefined): void {
  if (readLocal(key) === text) writeLocal(key, undefined);
}
