import type { Mark } from '../engine/agent/protocol.ts';
import { getOrAdd } from '../engine/get-or-add.ts';
import { DeviceError } from './drivers/driver.ts';
import { HEAD_BYTES, type Mirror } from './mirror.ts';

/** Gives each kernel that may reach a divergent barrier a word of the mirror's head, and collects what they put there. */
export class BarrierWatch {
  private readonly words = new Map<string, number>();
  /** By word: the kernels that have been launched since the last look. */
  private readonly launched = new Map<number, Omit<Mark, 'mark'>>();
  private readonly reported = new Set<number>();

  constructor(private readonly mirror: Mirror) {}

  /** Gives `LaunchBlock.markAddress` for a launch that is about to be made. */
  watch(image: number, symbol: string): number {
    const word = getOrAdd(this.words, `${image} ${symbol}`, () => this.words.size);
    if (4 * word >= HEAD_BYTES)
      throw new DeviceError('runtime', `a run may have ${HEAD_BYTES / 4} kernels whose barriers are watched`);
    if (!this.reported.has(word)) this.launched.set(word, { image, symbol });
    return this.mirror.headAddress + 4 * word;
  }

  takeMarks(): Mark[] {
    if (this.launched.size === 0) return [];
    const head = this.mirror.readHead(4 * (Math.max(...this.launched.keys()) + 1));
    const marks: Mark[] = [];
    for (const [word, kernel] of this.launched) {
      const mark = head.readUInt32LE(4 * word);
      if (mark === 0) continue;
      this.reported.add(word);
      marks.push({ ...kernel, mark });
    }
    this.launched.clear();
    return marks;
  }
}
