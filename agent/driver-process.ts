import { ChildService } from '../workers/node/child-service.ts';
import { OVER_MEMORY, type ChildRequest } from './child-protocol.ts';

export interface RunLimits {
  /** For all of a run's work on its devices. */
  readonly seconds: number;
  readonly memoryBytes: number;
}

/** A child process that holds drivers, within limits. Once it has failed, it fails every request in the same words. */
export class DriverProcess {
  private readonly child: ChildService<ChildRequest>;
  private remainingMs: number;
  private timedOut = false;

  constructor(
    private readonly limits: RunLimits,
    environment: NodeJS.ProcessEnv,
  ) {
    this.child = new ChildService('agent.child', "the driver's process", environment, [String(limits.memoryBytes)]);
    this.remainingMs = limits.seconds * 1000;
  }

  async ask(request: ChildRequest): Promise<unknown> {
    const start = performance.now();
    const timer = setTimeout(() => {
      this.timedOut = true;
      void this.kill();
    }, this.remainingMs);
    try {
      this.child.send(request);
      return await this.child.nextMessage();
    } catch (error) {
      throw this.explain(error as Error);
    } finally {
      clearTimeout(timer);
      this.remainingMs = Math.max(0, this.remainingMs - (performance.now() - start));
    }
  }

  kill(): Promise<void> {
    return this.child.kill();
  }

  private explain(error: Error): Error {
    const { seconds, memoryBytes } = this.limits;
    if (this.timedOut)
      return new Error(
        `the run used up its ${seconds} s on the agent and was stopped; start the agent with --time-limit to allow more`,
      );
    if (!error.message.includes(OVER_MEMORY)) return error;
    return new Error(
      `the run used more than ${memoryBytes / 2 ** 20} MiB on the agent and was stopped; start the agent with --memory-limit to allow more`,
    );
  }
}
