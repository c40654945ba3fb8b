/** What the source editor and the views of generated code know of each other. */
import { create } from 'zustand';
import type { Listing } from '../../engine/codegen/listing.ts';
import { editorPlace } from '../project/locations.ts';
import type { ProjectFile } from '../../engine/project/project.ts';

export interface SourceLine {
  readonly file: string;
  readonly line: number;
}

/** For each line of an editor, from 1, the source line that it is or came from. Other lines are left out. */
export type LineMap = ReadonlyMap<number, SourceLine>;

export interface Pointer extends SourceLine {
  /** The editor that the user is in, which must not scroll under them. */
  readonly editorId: string;
}

interface Links {
  /** Of each view of generated code. */
  readonly maps: readonly LineMap[];
  readonly cursor?: Pointer;
  /** Comes before the cursor. */
  readonly hover?: Pointer;
}

export const useLinks = create<Links>(() => ({ maps: [] }));

/** Gives the function that withdraws it. */
export function offerLines(map: LineMap): () => void {
  useLinks.setState(({ maps }) => ({ maps: [...maps, map] }));
  return () => useLinks.setState(({ maps }) => ({ maps: maps.filter((other) => other !== map), hover: undefined }));
}

export function sameLine(a: SourceLine | undefined, b: SourceLine | undefined): boolean {
  return a?.line === b?.line && a?.file === b?.file;
}

export function mapLines(listing: Listing, files: readonly ProjectFile[]): LineMap {
  const locations = new Map(listing.map(({ location }) => [location?.file, location]));
  const names = new Map(
    Array.from(locations, ([path, location]) => [path, location && editorPlace(location, files)?.file]),
  );
  const map = new Map<number, SourceLine>();
  for (const [index, { location }] of listing.entries()) {
    const file = names.get(location?.file);
    if (location && file !== undefined) map.set(index + 1, { file, line: location.line });
  }
  return map;
}
