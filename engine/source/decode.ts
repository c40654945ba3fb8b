/** Text as editors save it. */
import { encodeText } from '../formats/bytes.ts';
import type { SourceFiles } from '../toolchain/files.ts';
import { isCodeName } from './file-kinds.ts';

/** The same files, with sources and headers as the page holds them once opened: UTF-8, with plain line ends. */
export function withPlainSources(files: SourceFiles): SourceFiles {
  return {
    workingDirectory: files.workingDirectory,
    isDirectory: (path) => files.isDirectory(path),
    read(path) {
      const bytes = files.read(path);
      const text = bytes && isCodeName(path) ? decodeSource(bytes) : undefined;
      return text === undefined ? bytes : encodeText(text);
    },
  };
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
