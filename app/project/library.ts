/** The user's saved projects. What the database has not taken stays here, so a full store costs an open tab nothing. */
import type { Database } from './database.ts';
import { ENTRY_VERSION, newId, type Entry, type Revision, type Unreadable, type Work } from './entry.ts';
import { findNotes, note, type Note } from './journal.ts';

/** Untouched projects are stored only so that their tabs can be reloaded. */
const MAX_UNTOUCHED = 6;

export interface LibraryEvents {
  /** `saved` is a copy, with another id, when another tab has changed the project `id` meanwhile. */
  onSaved(id: string, saved: Entry): void;
  /** After each attempt to store what is waiting, and when the database cannot be read. */
  onSettled(isFailing: boolean): void;
}

interface Draft {
  readonly entry: Entry;
  readonly note: Note;
  readonly lacksData: boolean;
}

export class Library {
  /** By writer. */
  private readonly drafts = new Map<string, Draft>();
  /** By project: the latest change that this tab has made, or is ready to make. */
  private readonly heads = new Map<string, { readonly revision: Revision; readonly base?: Revision }>();
  private flushed = Promise.resolve();

  constructor(
    private readonly database: Database,
    private readonly events: LibraryEvents,
  ) {}

  /** Stores what closed and crashed tabs have left in the journal. */
  recover(): Promise<void> {
    for (const left of findNotes().notes) {
      for (const entry of left.entries) this.drafts.set(entry.revision.writer, { entry, note: left, lacksData: true });
    }
    return this.flush();
  }

  /** Whether the database lacks an edit, to any project. */
  get hasUnsavedEdits(): boolean {
    return [...this.drafts.values()].some(({ entry }) => entry.isEdited);
  }

  /** Newest first. */
  async list(): Promise<{ entries: Entry[]; unreadable: Unreadable[] }> {
    const stored = await this.database.list().catch(() => {
      this.events.onSettled(true);
      return { entries: [], unreadable: [] };
    });
    const all = [...stored.entries, ...[...this.drafts.values()].map(({ entry }) => entry)];
    return {
      entries: [...new Map(all.map((entry) => [entry.id, entry])).values()].sort((a, b) => b.savedAt - a.savedAt),
      unreadable: [...stored.unreadable, ...findNotes().unreadable],
    };
  }

  /** The next `save` of this project counts as a change to what this gave. */
  async open(id: string): Promise<Entry | undefined> {
    const stored = await this.database.read(id).catch(() => undefined);
    const draft = [...this.drafts.values()].findLast(({ entry }) => entry.id === id);
    if (!draft) {
      this.heads.set(id, { revision: { writer: newId(), count: 0 }, base: stored?.revision });
      return stored;
    }
    const { entry, lacksData } = draft;
    this.heads.set(id, entry);
    const dataFiles = lacksData && stored ? stored.project.dataFiles : entry.project.dataFiles;
    return { ...entry, project: { ...entry.project, dataFiles } };
  }

  save({ id, title, isEdited, device, project }: Work): Promise<void> {
    const head = this.heads.get(id);
    const { writer, count } = head?.revision ?? { writer: newId(), count: 0 };
    const place = { revision: { writer, count: count + 1 }, base: head?.base };
    const entry: Entry = {
      version: ENTRY_VERSION,
      id,
      title,
      isEdited,
      device,
      project,
      savedAt: Date.now(),
      ...place,
    };
    this.heads.set(id, place);
    this.drafts.set(writer, { entry, note: note(entry), lacksData: false });
    return this.flush();
  }

  async remove(id: string): Promise<void> {
    await this.flushed;
    for (const draft of this.drafts.values()) if (draft.entry.id === id) this.retire(draft);
    // Without a database there is nothing more to remove.
    await this.database.remove(id).catch(() => undefined);
  }

  async dropOldUntouched(): Promise<void> {
    const untouched = (await this.list()).entries.filter(({ isEdited }) => !isEdited);
    for (const { id } of untouched.slice(MAX_UNTOUCHED)) await this.remove(id);
  }

  private flush(): Promise<void> {
    return (this.flushed = this.flushed.then(async () => {
      const outcomes: boolean[] = [];
      for (const draft of [...this.drafts.values()]) outcomes.push(await this.store(draft));
      if (outcomes.length > 0) this.events.onSettled(outcomes.includes(false));
    }));
  }

  private async store(draft: Draft): Promise<boolean> {
    const { id } = draft.entry;
    const saved = await this.database.write(draft.entry, draft.lacksData).catch(() => undefined);
    if (!saved) return false;
    this.retire(draft);
    const head = this.heads.get(id);
    if (saved.id !== id && head && !this.heads.has(saved.id)) this.heads.set(saved.id, head);
    this.events.onSaved(id, saved);
    return true;
  }

  private retire(draft: Draft): void {
    const { writer } = draft.entry.revision;
    if (this.drafts.get(writer) === draft) this.drafts.delete(writer);
    if (![...this.drafts.values()].some((other) => other.note === draft.note)) draft.note.erase();
  }
}
