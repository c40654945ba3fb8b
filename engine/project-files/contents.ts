/** From bytes to a project's files. */
import { isInspectable } from '../formats/signatures.ts';
import { type DataFile, fileNameProblem, type Project, type ProjectFile } from '../project/project.ts';
import { decodeSource, strictUtf8 } from '../source/decode.ts';
import { isAuthoredName } from '../source/file-kinds.ts';

export type Contents = Pick<Project, 'files' | 'dataFiles'>;

/** Sources are decoded and tidied. A program's data keeps every byte, and is text only if that loses nothing. */
export function decodeFile(name: string, bytes: Uint8Array): ProjectFile | DataFile {
  if (isInspectable(bytes) && !isAuthoredName(name)) return { name, bytes };
  const text = isAuthoredName(name) ? decodeSource(bytes) : exactText(bytes);
  return text === undefined ? { name, bytes } : { name, text };
}

export function sortFiles(all: readonly (ProjectFile | DataFile)[]): Contents {
  return { files: all.filter((file) => 'text' in file), dataFiles: all.filter((file) => 'bytes' in file) };
}

export function namesOf({ files, dataFiles }: Contents): string[] {
  return [...files, ...dataFiles].map(({ name }) => name);
}

/** The text whose UTF-8 is exactly these bytes, if an editor can show it. */
function exactText(bytes: Uint8Array): string | undefined {
  const text = strictUtf8(bytes);
  return text === undefined || /^\uFEFF|[^\P{Cc}\t\n\r]/u.test(text) ? undefined : text;
}

export interface Merge {
  readonly merged: Contents;
  readonly added: readonly string[];
  /** Those of `added` that take the place of other contents. */
  readonly replaced: readonly string[];
  /** Why each of the others could not be added. */
  readonly refused: readonly string[];
}

export function mergeContents(existing: Contents, additions: Contents): Merge {
  const all = new Map([...existing.files, ...existing.dataFiles].map((file) => [file.name, file]));
  const added: string[] = [];
  const replaced: string[] = [];
  const refused: string[] = [];
  for (const file of [...additions.files, ...additions.dataFiles]) {
    const earlier = all.get(file.name);
    // A project always has a text file to show.
    const isLastText = 'bytes' in file && existing.files[0]?.name === file.name;
    const problem = earlier
      ? isLastText
        ? 'It is not text.'
        : undefined
      : fileNameProblem(file.name, [...all.values()]);
    if (problem !== undefined) refused.push(`Skipped ${file.name}: ${problem}`);
    else {
      if (earlier && !('text' in earlier && 'text' in file && earlier.text === file.text)) replaced.push(file.name);
      all.set(file.name, file);
      added.push(file.name);
    }
  }
  return { merged: sortFiles([...all.values()]), added, replaced, refused };
}
