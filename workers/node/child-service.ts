import { fork, type ChildProcess, type Serializable } from 'node:child_process';
import { entryPointPath, type EntryPoint } from './entry-points.ts';

const LOG_TAIL = 2000;

/** A child process that holds a native driver, which may crash or hang. One message is awaited at a time. */
export class ChildService<Request extends Serializable> {
  private readonly child: ChildProcess;
  private log = '';
  private death?: Error;
  private listener?: { resolve(message: unknown): void; reject(error: Error): void };

  constructor(
    entry: EntryPoint,
    private readonly title: string,
    environment: NodeJS.ProcessEnv,
    args: readonly string[] = [],
  ) {
    this.child = fork(entryPointPath(entry), args, {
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

  send(request: Request): void {
    if (!this.death) this.child.send(request);
  }

  /** Settles when the process is gone. */
  async kill(): Promise<void> {
    if (this.death) return;
    this.child.kill('SIGKILL');
    await new Promise((resolve) => this.child.once('close', resolve).once('error', resolve));
  }

  private die(cause: string): void {
    this.death ??= new Error(`${this.title} ended (${cause})\n${this.log}`.trim());
    this.listener?.reject(this.death);
  }
}
