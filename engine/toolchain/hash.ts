/** A hexadecimal SHA-256 of the parts, which keeps their boundaries apart. */
export async function hashOf(...parts: readonly (string | Uint8Array)[]): Promise<string> {
  const framed = parts.flatMap((part) => [`${part.length}:`, part as BlobPart]);
  const digest = await crypto.subtle.digest('SHA-256', await new Blob(framed).arrayBuffer());
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, '0')).join('');
}
