import { WebGpuError } from './failure.ts';

/** For a system that would let a kernel spin for ever, as a software adapter does. */
export const GPU_SECONDS_A_LAUNCH = 120;
/** For a software adapter in a browser, which stops drawing when a page lets go of a device that is still busy. */
export const SOFTWARE_STEPS = 2_000_000_000;
/** Windows, the least patient system, resets a GPU after two seconds. */
const SOONEST_RESET_MS = 1500;
const ADVICE = 'look for a loop that never ends, split the work into shorter launches, or use the native_cpu device';

export function outOfSteps(): WebGpuError {
  const message = `GPU time-out: a work-item has run for longer than a browser's software adapter allows; ${ADVICE}`;
  return new WebGpuError('fatal', message, 'gpu-timeout');
}

/** Times the waits for the GPU, to end one that is endless, and to tell a time-out from another loss of the device. */
export class Watchdog {
  private lastWaitMs = 0;
  private onTimeOut?: (error: WebGpuError) => void;

  /** Rejects if a wait inside `work` times out. `work` is then left hanging, as is the device. */
  guard(work: Promise<void>): Promise<void> {
    return new Promise((resolve, reject) => {
      this.onTimeOut = reject;
      work.then(resolve, reject);
    });
  }

  async time(wait: Promise<unknown>, launches: number): Promise<void> {
    const started = performance.now();
    const message = `GPU time-out: a kernel has run for more than ${GPU_SECONDS_A_LAUNCH} s; ${ADVICE}`;
    const timeOut = (): void => this.onTimeOut?.(new WebGpuError('fatal', message, 'gpu-timeout'));
    const timer = setTimeout(timeOut, 1000 * GPU_SECONDS_A_LAUNCH * Math.max(launches, 1));
    try {
      await wait;
    } finally {
      clearTimeout(timer);
      if (launches > 0) this.lastWaitMs = performance.now() - started;
    }
  }

  /** WebGPU gives no reason that a program could read, so the time before the loss has to tell. */
  explainLoss(reason: string): WebGpuError {
    const lost = `the WebGPU device was lost, and its memory with it (${reason})`;
    if (this.lastWaitMs < SOONEST_RESET_MS) return new WebGpuError('fatal', `${lost}; run again`, 'device-lost');
    const cause = `after ${Math.round(this.lastWaitMs / 1000)} s of work, which is when a system resets a GPU`;
    return new WebGpuError('fatal', `GPU time-out: ${lost}, ${cause}; ${ADVICE}`, 'gpu-timeout');
  }
}
