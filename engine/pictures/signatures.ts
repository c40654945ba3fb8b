import { startsWith } from '../formats/bytes.ts';

export type PictureFormat = 'png' | 'jpeg' | 'gif' | 'bmp' | 'netpbm';

/** The sizes that a BMP's second header has had. Without this, any text that starts with "BM" would be one. */
const BMP_HEADER_SIZES = [12, 40, 52, 56, 64, 108, 124];

/** By content alone, since a name proves nothing. */
export function pictureFormatOf(bytes: Uint8Array): PictureFormat | undefined {
  if (startsWith(bytes, '\x89PNG')) return 'png';
  if (startsWith(bytes, '\xff\xd8\xff')) return 'jpeg';
  if (startsWith(bytes, 'GIF87a') || startsWith(bytes, 'GIF89a')) return 'gif';
  if (startsWith(bytes, 'BM') && BMP_HEADER_SIZES.includes(bytes[14] ?? 0) && bytes[15] === 0) return 'bmp';
  return /^P[1-6]\s+[\d#]/.test(String.fromCharCode(...bytes.subarray(0, 16))) ? 'netpbm' : undefined;
}
