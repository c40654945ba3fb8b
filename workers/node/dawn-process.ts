import { fork, type ChildProcess } from 'node:child_process';
import type { DawnRequest } from './dawn-protocol.ts';
import { entryPointPath } from './entry-points.ts';

const LOG_TAIL = 2000;

/** The child process that holds Dawn. It sends one message at its start, and one in answer to each `execute`. */
export class DawnProcess {
  private readonly child: ChildProcess;
  private log = '';
  private death?: Error;
  private listener?: { resolve(message: unknown): void; reject(error: Error): void };

  constructor(environment: NodeJS.ProcessEnv) {
    this.child = fork(entryPointPath('dawn.child'), {
      env: environment,
      execArgv: [],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    this.child.stderr?.on('data', (text: Buffer) => (this.log = (this.log + text.toString()).slice(-LOG_TAIL)));
    this.child.on('message', (message) => this.listener?.resolve(message));
    this.child.on('error', (error) => this.die(error.message));
    this.child.on('close', (code, signal) => this.die(signal ?? `status ${code ?? 0}`));
  }

  /** Rejects if the process dies first. */
  nextMessage(): Promise<unknown> {
    if (this.death) return Promise.reject(this.death);
    return new Promise((resolve, reject) => (this.listener = { resolve, reject }));
  }

  send(request: DawnRequest): void {
    if (!this.death) this.child.send(request);
  }

  /** Settles when the process is gone. */
  async kill(): Promise<void> {
    this.child.kill('SIGKILL');
    while (!this.death) await this.nextMessage().catch(() => undefined);
  }

  private die(cause: string): void {
    this.death ??= new Error(`the WebGPU driver's process ended (${cause})\n${this.log}`.trim());
    this.listener?.reject(this.death);
  }
}
