import { writeFatbin } from './fatbin.ts';
import type { DeviceImage } from './image.ts';

/** An image's bytes as the executable holds them, and as DPC++ would hand them to a driver: PTX is inside a fatbin. */
export function wrappedCode({ format, code, architecture }: DeviceImage): Uint8Array {
  return format === 'ptx' ? writeFatbin(code, architecture ?? '') : code;
}
