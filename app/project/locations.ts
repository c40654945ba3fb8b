import type { SourceLocation } from '../../engine/diagnostic.ts';
import { decodeText, encodeText } from '../../engine/formats/bytes.ts';
import { resolvePath } from '../../engine/toolchain/files.ts';
import { PROJECT_DIRECTORY } from '../../workers/browser/compiler-protocol.ts';
import type { ProjectFile } from '../../engine/project/project.ts';

/** A place as the editor counts it: from 1, with columns in UTF-16 code units. */
export interface EditorPlace {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

/** Undefined when the location is not in one of these files. */
export function editorPlace(location: SourceLocation, files: readonly ProjectFile[]): EditorPlace | undefined {
  const path = resolvePath(PROJECT_DIRECTORY, location.file);
  const file = files.find(({ name }) => resolvePath(PROJECT_DIRECTORY, name) === path);
  if (!file) return undefined;
  const lineText = file.text.split(/\r\n|\r|\n/)[location.line - 1] ?? '';
  const bytesBefore = encodeText(lineText).subarray(0, Math.max(location.column - 1, 0));
  return { file: file.name, line: location.line, column: decodeText(bytesBefore).length + 1 };
}
