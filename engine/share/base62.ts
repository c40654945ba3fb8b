/** Bytes as letters and digits. Base64's `-` and `_` are eaten by Markdown, and dropped from the end of a link. */
const DIGITS = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz';

/** 62^43 is just above 256^32, so such a block wastes next to nothing. */
const BLOCK_BYTES = 32;
const BLOCK_DIGITS = 43;

export function toDigits(value: bigint, width: number): string {
  let digits = '';
  for (let rest = value; digits.length < width; rest /= 62n) digits = DIGITS.charAt(Number(rest % 62n)) + digits;
  return digits;
}

export function fromDigits(digits: string): bigint {
  return Array.from(digits).reduce((value, digit) => value * 62n + BigInt(DIGITS.indexOf(digit)), 0n);
}

export function encodeBase62(bytes: Uint8Array): string {
  let text = '';
  for (let start = 0; start < bytes.length; start += BLOCK_BYTES) {
    const block = bytes.subarray(start, start + BLOCK_BYTES);
    const value = block.reduce((sum, byte) => (sum << 8n) | BigInt(byte), 0n);
    text += toDigits(value, Math.ceil((block.length * BLOCK_DIGITS) / BLOCK_BYTES));
  }
  return text;
}

export function decodeBase62(text: string): Uint8Array {
  const bytes = new Uint8Array(Math.floor((text.length * BLOCK_BYTES) / BLOCK_DIGITS));
  for (let index = 0; index * BLOCK_DIGITS < text.length; index++) {
    let value = fromDigits(text.slice(index * BLOCK_DIGITS, (index + 1) * BLOCK_DIGITS));
    const block = bytes.subarray(index * BLOCK_BYTES, (index + 1) * BLOCK_BYTES);
    for (let position = block.length - 1; position >= 0; position--, value >>= 8n) {
      block[position] = Number(value & 0xffn);
    }
  }
  return bytes;
}
