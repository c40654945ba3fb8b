/** The format of a saved project, and the rule that keeps two tabs from overwriting each other. */
import * as v from 'valibot';
import type { Project } from '../../engine/project/project.ts';
import { ProjectSchema } from '../../engine/project/schema.ts';

export const ENTRY_VERSION = 2;

export interface Work {
  readonly id: string;
  /** Empty until it is given one. */
  readonly title: string;
  /** False for a lesson, a link or a zip as it was opened, which is not the user's own work. */
  readonly isEdited: boolean;
  /** A value for ONEAPI_DEVICE_SELECTOR, or empty for the default selector's choice. */
  readonly device: string;
  readonly project: Project;
}

const RevisionSchema = v.object({ writer: v.string(), count: v.number() });

/** A writer is one tab's unbroken run of changes to one project, and it counts them. */
export type Revision = v.InferOutput<typeof RevisionSchema>;

export interface Entry extends Work {
  readonly version: typeof ENTRY_VERSION;
  readonly savedAt: number;
  readonly revision: Revision;
  /** What its writer started from. */
  readonly base?: Revision;
}

const EntrySchema: v.GenericSchema<unknown, Entry> = v.object({
  version: v.literal(ENTRY_VERSION),
  id: v.string(),
  title: v.string(),
  isEdited: v.boolean(),
  device: v.string(),
  project: ProjectSchema,
  savedAt: v.number(),
  revision: RevisionSchema,
  base: v.optional(RevisionSchema),
});

/** Something saved that is damaged, or from a newer version. It may be someone's only copy, so it is kept. */
export interface Unreadable {
  readonly key: string;
  readonly text: () => Promise<string>;
  readonly remove: () => Promise<void>;
}

export function readEntry(value: unknown): Entry | undefined {
  const result = v.safeParse(EntrySchema, value);
  return result.success ? result.output : undefined;
}

/** Data files are large and seldom change, so they are stored apart. */
export function withoutData(entry: Entry): Entry {
  return { ...entry, project: { ...entry.project, dataFiles: [] } };
}

/** What to do with `entry`, given the value that is stored under its id. */
export function judgeWrite({ revision, base }: Entry, stored: unknown): 'write' | 'stale' | 'conflict' {
  if (stored === undefined) return 'write';
  const known = readEntry(stored)?.revision;
  if (!known) return 'conflict';
  if (known.writer === revision.writer) return known.count > revision.count ? 'stale' : 'write';
  return known.writer === base?.writer && known.count === base.count ? 'write' : 'conflict';
}

/** Where an entry goes after a conflict. Its writer's later changes lead to the same place. */
export function copyOf(entry: Entry): Entry {
  return { ...entry, id: entry.revision.writer, title: `${titleOf(entry)} (copy)`, base: undefined };
}

export function titleOf({ title, project }: Pick<Work, 'title' | 'project'>): string {
  return title || (project.files[0]?.name ?? '');
}

/** `crypto.randomUUID` is missing on a page served over plain HTTP. */
export function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join('');
}
