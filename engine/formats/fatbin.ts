/** CUDA's fat binary, as `fatbinary` writes it. */
import { concatBytes, decodeText, littleEndian } from './bytes.ts';

export function writeFatbin(ptx: Uint8Array, architecture: string): Uint8Array {
  const [, major = 0, minor = 0] = /^\.version (\d+)\.(\d+)/m.exec(decodeText(ptx))?.map(Number) ?? [];
  const payload = concatBytes([ptx, new Uint8Array(8 - (ptx.length % 8))]);
  const words = [0x01010001, 64, payload.length, 0, 0, 0, (major << 16) | minor, parseInt(architecture.slice(3)) || 0];
  const entry = [...words, 0, 0, 0x11, 0, 0, 0, 0, 0].map((word) => littleEndian(word, 4));
  const header = [littleEndian(0xba55ed50, 4), littleEndian(0x00100001, 4), littleEndian(64 + payload.length, 8)];
  return concatBytes([...header, ...entry, payload]);
}
