import type { DeviceImage } from '../../formats/image.ts';
import type { Allocation, Allocations } from './allocations.ts';
import { ARENA } from './copies.ts';
import type { ProgramView } from './program-view.ts';

/** Each image's constant data, placed in the arena when a kernel of it first runs. */
export class ConstantPool {
  private readonly placed = new Map<DeviceImage, Allocation>();

  constructor(
    private readonly allocations: Allocations,
    private readonly view: ProgramView,
  ) {}

  dataOf(image: DeviceImage): Allocation | undefined {
    const { bytes, relocations } = image.constants;
    if (bytes.length === 0 || this.placed.has(image)) return this.placed.get(image);

    const data = this.allocations.allocate({ kind: 'internal', size: bytes.length, places: ARENA });
    const target = this.view.bytes(data);
    target.set(bytes);
    const words = new DataView(target.buffer, data.address, data.size);
    for (const offset of relocations) words.setUint32(offset, words.getUint32(offset, true) + data.address, true);
    this.placed.set(image, data);
    return data;
  }
}
