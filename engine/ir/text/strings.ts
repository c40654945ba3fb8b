/** The bytes of an LLVM string literal's content, where `\XX` is a byte in hexadecimal. */
export function unescapeBytes(content: string): Uint8Array {
  const characters = content.replace(/\\(\\|[0-9A-Fa-f]{2})/g, (_, code: string) =>
    code === '\\' ? code : String.fromCharCode(parseInt(code, 16)),
  );
  return Uint8Array.from(characters, (character) => character.charCodeAt(0));
}

export function unescapeText(content: string): string {
  return content.includes('\\') ? new TextDecoder().decode(unescapeBytes(content)) : content;
}

export function escapeText(text: string): string {
  const escape = (byte: number): string =>
    byte < 32 || byte > 126 || byte === 34 || byte === 92
      ? `\\${byte.toString(16).toUpperCase().padStart(2, '0')}`
      : String.fromCharCode(byte);
  return Array.from(new TextEncoder().encode(text), escape).join('');
}

/** The type and value of a global that holds this C string. */
export function cStringConstant(text: string): string {
  return `[${new TextEncoder().encode(text).length + 1} x i8] c"${escapeText(text)}\\00"`;
}

/** The C string that a global's definition holds. */
export function cStringIn(definition: string): string | undefined {
  const content = / c"([^"]*)\\00"/.exec(definition)?.[1];
  return content === undefined ? undefined : unescapeText(content);
}
