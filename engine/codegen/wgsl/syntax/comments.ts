/** A shader names the user's lines in comments, so that its text is all that a device need hand back. */
import type { SourceLocation } from '../../../diagnostic.ts';
import type { Listing } from '../../listing.ts';

const LOCATED_LINE = /^(.*?[;{}]) \/\/ (.+):(\d+):(\d+)$/;

/** WGSL ends a comment at any of Unicode's line breaks. */
export function commentText(text: string): string {
  return text.replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, ' ');
}

export function withLocation(code: string, location: SourceLocation | undefined): string {
  return location ? `${code} // ${commentText(location.file)}:${location.line}:${location.column}` : code;
}

/** Turns the comments of `withLocation` back into locations. */
export function listShader(shader: string): Listing {
  return shader
    .trimEnd()
    .split('\n')
    .map((whole) => {
      const [, text = whole, file, line, column] = LOCATED_LINE.exec(whole) ?? [];
      return file === undefined ? { text } : { text, location: { file, line: Number(line), column: Number(column) } };
    });
}
