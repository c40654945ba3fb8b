import { concatBytes, encodeText } from '../formats/bytes.ts';

/** A hexadecimal SHA-256 of the parts, which keeps their boundaries apart. */
export async function hashOf(...parts: readonly (string | Uint8Array)[]): Promise<string> {
  // Not joined by a Blob, which a browser keeps in another process.
  const framed = parts.flatMap((part) => [
    encodeText(`${part.length}:`),
    typeof part === 'string' ? encodeText(part) : part,
  ]);
  const digest = await crypto.subtle.digest('SHA-256', concatBytes(framed) as Uint8Array<ArrayBuffer>);
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, '0')).join('');
}
