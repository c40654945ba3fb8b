/** One run, as the thread that asked for it sees it. */
import { transfer } from 'comlink';
import { DiagnosticError, type Diagnostic } from '../../engine/diagnostic.ts';
import { present } from '../../engine/expect.ts';
import { Pipe } from '../../engine/process/channels/pipe.ts';
import { internalFault } from '../../engine/process/crash/program-crash.ts';
import { diagnose, ExitCode } from '../../engine/process/crash/trap.ts';
import type { DeviceDescription } from '../../engine/runtime/device.ts';
import type { RunEvent } from '../../engine/runtime/events.ts';
import type { RunRequest, RunResult } from '../runner.ts';
import { delayOf } from '../step-limit.ts';
import type { Crew } from './crew.ts';
import type { DeviceWorker } from './device-worker.ts';
import { EventReceiver } from './event-receiver.ts';
import type { Platform } from './platform.ts';
import type { ProgramNotice, ProgramOrder } from './program-service.ts';

const INPUT_PIPE_BYTES = 1 << 20;
/** Room for the trace of a burst of commands, which the program makes faster than a page reads it. */
const EVENT_PIPE_BYTES = 2 << 20;
const TIMED_OUT_EXIT_CODE = 124;

export interface RunResources {
  readonly crew: Crew;
  readonly hostDevices: readonly DeviceDescription[];
  readonly asyncDevices: readonly DeviceDescription[];
  /** Absent where threads cannot share memory: the program's worker then drives the devices itself. */
  readonly deviceWorker?: DeviceWorker;
  /** What to say of the devices, before the program starts. */
  readonly remark?: Diagnostic;
}

type Ending = Omit<RunResult, 'ms'> & { readonly diagnostic?: Diagnostic };

export class Run {
  /** Those of the program and its kernels, once it has ended by itself. */
  modules: readonly WebAssembly.Module[] = [];
  private readonly ended = new AbortController();
  private readonly ending: Promise<Ending>;
  private settle?: (ending: Ending) => void;
  private startTime?: number;

  constructor(
    private readonly platform: Platform,
    private readonly request: RunRequest,
    private readonly onEvent: (event: RunEvent) => void,
  ) {
    this.ending = new Promise((resolve) => (this.settle = resolve));
  }

  stop(): void {
    this.cutShort('stopped', ExitCode.killed);
  }

  /** Settles after the last event. The caller terminates the crew. */
  async perform(resources: Promise<RunResources>): Promise<RunResult> {
    const { sharesMemory, eventBatchBytes, readerIsBehind } = this.platform;
    const pipe = sharesMemory ? new Pipe(Pipe.allocate(EVENT_PIPE_BYTES)) : undefined;
    let findings: readonly Diagnostic[] = [];
    const onEvent = (event: RunEvent): void => {
      if (event.kind === 'check') findings = event.progress.findings;
      this.onEvent(event);
    };
    const receiver = new EventReceiver(pipe, eventBatchBytes, onEvent, readerIsBehind);
    resources.then((ready) => this.start(ready, pipe, receiver)).catch((error: unknown) => this.fail(error));
    const { diagnostic, ...result } = await this.ending;
    const ms = this.startTime === undefined ? 0 : performance.now() - this.startTime;
    receiver.finish();
    // A checked run that was cut short had no chance to report them.
    for (const finding of findings) this.onEvent({ kind: 'diagnostic', diagnostic: finding });
    if (diagnostic) this.onEvent({ kind: 'diagnostic', diagnostic });
    return { ...result, ms };
  }

  private async start(resources: RunResources, events: Pipe | undefined, receiver: EventReceiver): Promise<void> {
    const { crew, hostDevices, asyncDevices, deviceWorker, remark } = resources;
    if (this.ended.signal.aborted) return;
    if (remark) this.onEvent({ kind: 'diagnostic', diagnostic: remark });
    void crew.failure.then((error) => this.fail(error));
    const input = this.request.input === 'inherit' ? new Pipe(Pipe.allocate(INPUT_PIPE_BYTES)) : undefined;
    crew.program.worker.endpoint.addEventListener('message', (message) => {
      const data = (message as MessageEvent<ProgramNotice | { notice?: undefined }>).data;
      if (data.notice === 'events') receiver.receive(data.bytes);
      if (data.notice === 'wants-input') void this.forwardInput(present(input));
    });

    let order: ProgramOrder = { request: this.request, hostDevices, asyncDevices };
    if (events && deviceWorker) {
      const { port1, port2: devicePort } = new MessageChannel();
      const usesDevices = asyncDevices.length > 0;
      if (usesDevices) deviceWorker.watch((error) => this.fail(error));
      const [poolPorts] = await Promise.all([crew.connectPool(), usesDevices && deviceWorker.beginRun(port1)]);
      const { eventBatchBytes } = this.platform;
      const shared = { events: events.buffer, eventBatchBytes, input: input?.buffer, poolPorts, devicePort };
      order = transfer({ ...order, shared }, [...poolPorts, devicePort]);
    }
    this.startClock();
    const { modules, ...ending } = await crew.program.call((service) => service.run(order));
    this.modules = modules;
    this.end(ending);
  }

  private startClock(): void {
    this.startTime = performance.now();
    const seconds = this.request.timeLimitSeconds;
    if (seconds === undefined || this.ended.signal.aborted) return;
    const message = `the program was stopped at its time limit of ${seconds} s`;
    const diagnostic: Diagnostic = { severity: 'error', kind: 'time-limit', message, locations: [] };
    const timeOut = (): void => this.cutShort('timed-out', TIMED_OUT_EXIT_CODE, diagnostic);
    const timer = setTimeout(timeOut, delayOf(seconds));
    this.ended.signal.addEventListener('abort', () => clearTimeout(timer));
  }

  private async forwardInput(pipe: Pipe): Promise<void> {
    const { signal } = this.ended;
    if (signal.aborted) return;
    signal.addEventListener('abort', () => pipe.close());
    await this.platform.forwardInput?.((bytes) => pipe.writeLater(bytes), signal);
    pipe.close();
  }

  private fail(error: unknown): void {
    if (error instanceof DiagnosticError) {
      this.cutShort('crashed', 1, error.diagnostics[0]);
      return;
    }
    const fault = internalFault(error);
    this.cutShort('crashed', fault.exitCode, diagnose(fault, []));
  }

  private cutShort(ending: RunResult['ending'], exitCode: number, diagnostic?: Diagnostic): void {
    this.end({ ending, exitCode, writtenFiles: new Map(), diagnostic });
  }

  /** The first ending counts. */
  private end(ending: Ending): void {
    this.settle?.(ending);
    this.ended.abort();
  }
}
