/** The user's work in the browser's storage. */
import * as v from 'valibot';
import { ProjectSchema } from '../../engine/project/schema.ts';

const ShelvedSchema = v.object({ shelvedAt: v.number(), project: ProjectSchema });

const SavedSchema = v.object({
  version: v.literal(1),
  project: ProjectSchema,
  /** Edited projects that something else was opened over, newest first. */
  shelf: v.array(ShelvedSchema),
  /** A value for ONEAPI_DEVICE_SELECTOR, or empty for the default selector's choice. */
  device: v.string(),
});

export type ShelvedProject = v.InferOutput<typeof ShelvedSchema>;
export type Work = Omit<v.InferOutput<typeof SavedSchema>, 'version'>;

export interface Slot {
  /** Where to save. It is empty or holds `work`. */
  readonly key: string;
  readonly work?: Work;
  /** The last entry that was passed over because it is damaged or from a newer version. */
  readonly unreadable?: string;
}

/** An entry that cannot be read may still be someone's only copy, so it stays, and saving moves to the next key. */
export function findSlot(storage: Pick<Storage, 'getItem'>): Slot {
  let unreadable: string | undefined;
  for (let index = 0; ; index++) {
    const key = `syclpad.work.${index}`;
    const text = storage.getItem(key);
    if (text === null) return { key, unreadable };
    const work = decodeWork(text);
    if (work) return { key, work, unreadable };
    unreadable = text;
  }
}

export function encodeWork({ project, shelf, device }: Work): string {
  return JSON.stringify({ version: 1, project, shelf, device });
}

function decodeWork(text: string): Work | undefined {
  const result = v.safeParse(v.pipe(v.string(), v.parseJson(), SavedSchema), text);
  if (!result.success) return undefined;
  const { project, shelf, device } = result.output;
  return { project, shelf, device };
}
