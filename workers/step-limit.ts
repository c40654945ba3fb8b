import { errorAt } from '../engine/diagnostic.ts';

export interface StepLimit {
  readonly seconds: number;
  readonly message: string;
  /** In milliseconds. Where processor time can be had, a busy machine is no reason to give up. */
  readonly clock?: () => number;
}

/**
 * Gives `work`, which runs on another thread, only so long between its calls of `onStep`. clang cannot be interrupted,
 * so after a rejection the caller has to end that thread.
 */
export function withStepLimit<T>(
  { seconds, message, clock = () => performance.now() }: StepLimit,
  work: (onStep: () => void) => Promise<T>,
): Promise<T> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let stepStarted = clock();
  return new Promise<T>((resolve, reject) => {
    const look = (): void => {
      const left = seconds - (clock() - stepStarted) / 1000;
      if (left > 0) timer = setTimeout(look, delayOf(left));
      else reject(errorAt('limit', message));
    };
    timer = setTimeout(look, delayOf(seconds));
    work(() => (stepStarted = clock())).then(resolve, reject);
  }).finally(() => clearTimeout(timer));
}

/** A longer delay overflows `setTimeout`, which then fires at once. */
export function delayOf(seconds: number): number {
  return Math.min(seconds * 1000, 2 ** 31 - 1);
}

export function endlessBuild(seconds: number): string {
  const advice = 'look for a template, a macro or an #include that expands without end';
  return `the build was stopped, since one step took more than ${seconds} s: ${advice}`;
}
