/** A field's value as people read it. */
import { type ByteReader, decodeText, hexadecimal } from '../formats/bytes.ts';
import type { Notation } from '../formats/struct.ts';
import { printable } from '../printable.ts';

const LONGEST_VALUE = 400;

export function valueText({ bytes }: ByteReader, notation: Notation | undefined): string {
  if (notation === 'text') return quoted(bytes);
  const value = bytes.reduceRight((sum, byte) => (sum << 8n) | BigInt(byte), 0n);
  if (notation === 'hex' || notation === 'pointer') return hexadecimal(value);
  const name = notation?.[Number(value)];
  return name === undefined ? String(value) : `${value} (${name})`;
}

export function quoted(bytes: Uint8Array): string {
  const text = printable(decodeText(bytes.subarray(0, LONGEST_VALUE)));
  return `"${text}${bytes.length > LONGEST_VALUE ? '…' : ''}"`;
}

/** `headerSize` becomes `header size`. */
export function spacedName(name: string): string {
  return name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
}

export function hexBytes(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join(' ');
}

export function asciiBytes(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => (byte >= 0x20 && byte < 0x7f ? String.fromCharCode(byte) : '.')).join('');
}
