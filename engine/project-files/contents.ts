/** From bytes to a project's files. */
import { isInspectable } from '../formats/signatures.ts';
import { type DataFile, fileNameProblem, type Project, type ProjectFile } from '../project/project.ts';
import { isAuthoredName } from './file-kinds.ts';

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
export function exactText(bytes: Uint8Array): string | undefined {
  const text = strictUtf8(bytes);
  return text === undefined || /^\uFEFF|[^\P{Cc}\t\n\r]/u.test(text) ? undefined : text;
}

/** UTF-8, UTF-16 or Latin-1 with any line ends, as plain text. Undefined for bytes that are no text. */
export function decodeSource(bytes: Uint8Array): string | undefined {
  const wide = utf16Order(bytes);
  const text = wide ? new TextDecoder(wide).decode(bytes) : (strictUtf8(bytes) ?? decodeMixed(bytes));
  return text.includes('\0') ? undefined : text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
}

export function strictUtf8(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** Without a byte-order mark, UTF-16 shows by its zeros: source code is mostly ASCII. */
function utf16Order(bytes: Uint8Array): 'utf-16le' | 'utf-16be' | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  const start = bytes.subarray(0, 1024);
  const zerosAt = (parity: number): number => start.filter((byte, index) => byte === 0 && index % 2 === parity).length;
  if (zerosAt(1) > start.length / 4) return 'utf-16le';
  return zerosAt(0) > start.length / 4 ? 'utf-16be' : undefined;
}

/** A file that several editors have touched may be UTF-8 on one line and Latin-1 on the next. */
function decodeMixed(bytes: Uint8Array): string {
  const utf8 = new TextDecoder().decode(bytes).split('\n');
  // Streaming makes Node use the real Windows-1252 table, with its curly quotes.
  const latin1 = new TextDecoder('windows-1252').decode(bytes, { stream: true }).split('\n');
  return utf8.map((line, index) => (line.includes('\uFFFD') ? latin1[index] : line)).join('\n');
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
