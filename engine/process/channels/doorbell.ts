import { allocateBuffer } from '../memory.ts';

/** A little spinning saves the cost of falling asleep and being woken, when the wait is short. */
const SPINS = 2000;

/** Wakes threads that wait for something to happen. Read `rings` before looking, so that no ring is missed. */
export class Doorbell {
  private readonly count: Int32Array;

  static create(shared: boolean): Doorbell {
    return new Doorbell(allocateBuffer(4, shared));
  }

  constructor(readonly buffer: ArrayBufferLike) {
    this.count = new Int32Array(buffer);
  }

  get rings(): number {
    return Atomics.load(this.count, 0);
  }

  ring(): void {
    Atomics.add(this.count, 0, 1);
    Atomics.notify(this.count, 0);
  }

  /** Needs shared memory. */
  waitForMoreThan(rings: number, timeoutMs = Infinity): void {
    for (let spin = 0; spin < SPINS; spin++) if (this.rings !== rings) return;
    Atomics.wait(this.count, 0, rings, timeoutMs);
  }
}
