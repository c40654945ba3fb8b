import { BufferUsage } from './flags.ts';
import type { Readbacks } from './readbacks.ts';

/** Times the compute pass of each launch. */
export interface LaunchTimer {
  /** It cannot tell launches apart. */
  readonly sharesTime: boolean;
  /** No more can start until `beforeSubmit`. */
  readonly isFull: boolean;
  start(): GPUComputePassDescriptor;
  /** If a launch follows, the times can be fetched with its own. */
  beforeSubmit(encoder: GPUCommandEncoder, launchFollows: boolean): void;
  /** Milliseconds for each launch since the last call. Call it as soon as they have ended and been read back. */
  take(): number[];
  destroy(): void;
}

export function createLaunchTimer(device: GPUDevice, readbacks: Readbacks): LaunchTimer {
  return device.features.has('timestamp-query') ? new TimestampTimer(device, readbacks) : new WallClockTimer();
}

const TIMESTAMPS = 1024;

class TimestampTimer implements LaunchTimer {
  readonly sharesTime = false;
  private readonly querySet: GPUQuerySet;
  private readonly results: GPUBuffer;
  private readonly times: number[] = [];
  private used = 0;

  constructor(
    device: GPUDevice,
    private readonly readbacks: Readbacks,
  ) {
    this.querySet = device.createQuerySet({ type: 'timestamp', count: TIMESTAMPS });
    const usage = BufferUsage.queryResolve | BufferUsage.copySource;
    this.results = device.createBuffer({ size: 8 * TIMESTAMPS, usage });
  }

  get isFull(): boolean {
    return this.used === TIMESTAMPS;
  }

  start(): GPUComputePassDescriptor {
    const { querySet } = this;
    return { timestampWrites: { querySet, beginningOfPassWriteIndex: this.used++, endOfPassWriteIndex: this.used++ } };
  }

  beforeSubmit(encoder: GPUCommandEncoder, launchFollows: boolean): void {
    if (this.used === 0 || (launchFollows && !this.isFull)) return;
    encoder.resolveQuerySet(this.querySet, 0, this.used, this.results, 0);
    this.readbacks.add(encoder, this.results, 0, 8 * this.used, (bytes) => {
      const stamps = new DataView(bytes);
      for (let at = 0; at < bytes.byteLength; at += 16) {
        const nanoseconds = stamps.getBigUint64(at + 8, true) - stamps.getBigUint64(at, true);
        // A GPU may restart its counter.
        this.times.push(Math.max(Number(nanoseconds), 0) / 1e6);
      }
    });
    this.used = 0;
  }

  take(): number[] {
    return this.times.splice(0);
  }

  destroy(): void {
    this.querySet.destroy();
    this.results.destroy();
  }
}

/** Launches that ran together share their time equally, since waiting for each would slow them all. */
class WallClockTimer implements LaunchTimer {
  readonly sharesTime = true;
  readonly isFull = false;
  private launches = 0;
  private since?: number;

  start(): GPUComputePassDescriptor {
    this.launches++;
    return {};
  }

  beforeSubmit(): void {
    if (this.launches > 0) this.since ??= performance.now();
  }

  take(): number[] {
    const times = new Array<number>(this.launches).fill((performance.now() - (this.since ?? 0)) / this.launches);
    this.launches = 0;
    this.since = undefined;
    return times;
  }

  destroy(): void {
    // It holds nothing on the device.
  }
}
