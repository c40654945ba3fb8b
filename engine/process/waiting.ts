/** How a program waits: for devices (`__syclpad_process_idle` in wasm/libhost/process.hpp), and for time to pass. */
import type { AsyncDevices } from './async/async-devices.ts';
import { Doorbell } from './channels/doorbell.ts';
import type { HostExecutor } from './host/host-executor.ts';

export class Waiter {
  private answeredRings = 0;

  constructor(
    private readonly host: HostExecutor,
    private readonly others: AsyncDevices,
    private readonly submissionEnded: Doorbell,
    private readonly shared: boolean,
  ) {}

  /** A promise means that the program has to be suspended. */
  idle(mayBlock: boolean): Promise<void> | undefined {
    const { host, others, submissionEnded } = this;
    host.runUnattended();
    while (mayBlock && submissionEnded.rings === this.answeredRings) {
      if (host.help()) continue;
      if (!this.shared) break;
      submissionEnded.waitForMoreThan(this.answeredRings);
    }
    const mustWait = mayBlock && submissionEnded.rings === this.answeredRings;
    this.answeredRings = submissionEnded.rings;
    others.collect();
    return others.takeTurn?.(mustWait);
  }
}

/** Without shared memory a thread cannot block, so it spins. */
export function sleep(ms: number, shared: boolean): void {
  if (shared) Doorbell.create(true).waitForMoreThan(0, ms);
  else for (const end = performance.now() + ms; performance.now() < end;);
}
