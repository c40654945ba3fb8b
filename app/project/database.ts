/** Saved projects in IndexedDB: each has its entry under `project/ID`, and its data files under `data/ID`. */
import { createStore, delMany, getMany, promisifyRequest } from 'idb-keyval';
import type { DataFile } from '../../engine/project/project.ts';
import { copyOf, judgeWrite, readEntry, withoutData, type Entry, type Unreadable } from './entry.ts';

const ENTRY = 'project/';
const DATA = 'data/';

/** Each method is `async`, since a browser that forbids storage throws at once. */
export class Database {
  private readonly store = createStore('syclpad', 'projects');
  /** Spares writing the same data files at every keystroke. */
  private lastData?: { readonly id: string; readonly files: readonly DataFile[] };

  /** The entries come without their data files. */
  async list(): Promise<{ entries: Entry[]; unreadable: Unreadable[] }> {
    const range = IDBKeyRange.bound(ENTRY, `${ENTRY}\uffff`);
    const [keys, values] = await this.store('readonly', (store) =>
      Promise.all([promisifyRequest(store.getAllKeys(range)), promisifyRequest<unknown[]>(store.getAll(range))]),
    );
    const entries = values.map(readEntry);
    const unreadable = keys.filter((_, index) => !entries[index]).filter((key) => typeof key === 'string');
    return {
      entries: entries.filter((entry) => entry !== undefined),
      unreadable: unreadable.map((key) => this.describeUnreadable(key.slice(ENTRY.length))),
    };
  }

  async read(id: string): Promise<Entry | undefined> {
    const [stored, dataFiles] = await this.values(id);
    const bare = readEntry(stored);
    const entry = bare && readEntry({ ...bare, project: { ...bare.project, dataFiles } });
    if (entry) this.lastData = { id, files: entry.project.dataFiles };
    return entry;
  }

  /**
   * Resolves to the entry, or to a copy of it if another tab has changed the project meanwhile. An entry that
   * `lacksData` takes the stored data files.
   */
  async write(entry: Entry, lacksData: boolean): Promise<Entry> {
    return this.store('readwrite', async (store) => {
      const get = (key: string): Promise<unknown> => promisifyRequest<unknown>(store.get(key));
      let target = entry;
      let stored = await get(ENTRY + target.id);
      if (judgeWrite(target, stored) === 'conflict') {
        target = copyOf(entry);
        stored = await get(ENTRY + target.id);
      }
      const verdict = judgeWrite(target, stored);
      if (verdict === 'conflict') throw new Error('another tab has changed the project and its copy');
      if (verdict === 'stale') return target;

      const { id, project } = target;
      const isDataStored =
        stored !== undefined && this.lastData?.id === id && this.lastData.files === project.dataFiles;
      if (!lacksData && !isDataStored) store.put(project.dataFiles, DATA + id);
      if (lacksData && stored === undefined) store.put(await get(DATA + entry.id), DATA + id);
      store.put(withoutData(target), ENTRY + id);
      await promisifyRequest(store.transaction);
      if (!lacksData) this.lastData = { id, files: project.dataFiles };
      return target;
    });
  }

  async remove(id: string): Promise<void> {
    return delMany([ENTRY + id, DATA + id], this.store);
  }

  private values(id: string): Promise<unknown[]> {
    return getMany<unknown>([ENTRY + id, DATA + id], this.store);
  }

  private describeUnreadable(id: string): Unreadable {
    const listBytes = (_: string, value: unknown): unknown => (value instanceof Uint8Array ? [...value] : value);
    return {
      key: ENTRY + id,
      text: async () => JSON.stringify(await this.values(id), listBytes),
      remove: () => this.remove(id),
    };
  }
}
