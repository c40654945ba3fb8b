/** The agent's devices, as the runtime's. */
import { markedBarrier } from '../codegen/barrier-mark.ts';
import { DiagnosticError, diagnosticsOf, type Diagnostic } from '../diagnostic.ts';
import { present } from '../expect.ts';
import type { OpenedDevices } from '../process/async/device-source.ts';
import type {
  AsyncDevice,
  DeviceDescription,
  DeviceFailure,
  DeviceOperation,
  DeviceOutcome,
  Span,
} from '../runtime/device.ts';
import { divergentBarrier } from '../runtime/divergent-barrier.ts';
import { AgentConnection, type OpenSocket } from './connection.ts';
import { bytesRead, bytesSent, PROTOCOL_VERSION, type AgentDevice, type Greeting, type Mark } from './protocol.ts';
import { intoRequests, stepsOf, type Step } from './translate.ts';

/** Throws a `DiagnosticError` that says why the agent cannot be used. */
export async function greetAgent(url: string, openSocket: OpenSocket): Promise<Greeting> {
  const { connection, greeting } = await AgentConnection.open(url, openSocket);
  connection.close();
  return greeting;
}

export async function openAgentDevices(url: string, openSocket: OpenSocket): Promise<OpenedDevices> {
  try {
    const { devices, notices } = await greetAgent(url, openSocket);
    const run = new AgentRun(url, openSocket);
    return {
      devices: devices.map((device, index) => new RemoteDevice(run, device, index)),
      notices,
      close: () => run.end(),
    };
  } catch (error) {
    return {
      devices: [],
      notices: diagnosticsOf(error).map(({ message }) => `The agent's devices are missing: ${message}.`),
    };
  }
}

/** The devices of a run share its connection, which opens when the first of them is used. */
class AgentRun {
  private opened?: Promise<AgentConnection>;

  constructor(
    private readonly url: string,
    private readonly openSocket: OpenSocket,
  ) {}

  connection(): Promise<AgentConnection> {
    return (this.opened ??= AgentConnection.open(this.url, this.openSocket).then(({ connection }) => connection));
  }

  async end(): Promise<void> {
    const { opened } = this;
    this.opened = undefined;
    (await opened?.catch(() => undefined))?.close();
  }
}

class RemoteDevice implements AsyncDevice {
  readonly description: DeviceDescription;

  constructor(
    private readonly run: AgentRun,
    private readonly device: AgentDevice,
    private readonly index: number,
  ) {
    // A CUDA device's version is its compute capability.
    const architecture = device.backend === 'cuda' ? `sm_${device.version.replace('.', '')}` : undefined;
    this.description = { ...device, architecture, simulated: false, software: false };
  }

  async execute(operations: readonly DeviceOperation[], memory: WebAssembly.Memory): Promise<DeviceOutcome> {
    let launchMs: number[] = [];
    let marks: Mark[] = [];
    let prepareMs = 0;
    try {
      const requests = intoRequests(operations.flatMap((operation) => stepsOf(operation, this.device)));
      for (const steps of requests) {
        const outcome = await this.send(steps, steps !== requests.at(-1), memory);
        launchMs = launchMs.concat(outcome.launchMs);
        prepareMs += outcome.prepareMs ?? 0;
        marks = marks.concat(outcome.marks ?? []);
        // The times come with the last answer, and only if all went well.
        if (outcome.failure) return { launchMs: [], failure: outcome.failure };
      }
      if (launchMs.length !== operations.filter(({ kind }) => kind === 'launch').length)
        return { launchMs: [], failure: this.failure('runtime', 'the agent timed the wrong number of launches') };
      return { launchMs, prepareMs, warnings: marks.map((mark) => warningFor(mark, operations)) };
    } catch (error) {
      if (!(error instanceof DiagnosticError)) throw error;
      return { launchMs: [], failure: { error: 'runtime', diagnostic: present(error.diagnostics[0]) } };
    }
  }

  reset(): void {
    void this.run.end();
  }

  private async send(
    steps: readonly Step[],
    moreFollows: boolean,
    memory: WebAssembly.Memory,
  ): Promise<DeviceOutcome & { marks?: readonly Mark[] }> {
    const connection = await this.run.connection();
    const view = (data: Span | Uint8Array | undefined): Uint8Array =>
      data instanceof Uint8Array ? data : new Uint8Array(memory.buffer, present(data).address, present(data).size);
    const sent = steps.filter(({ operation }) => bytesSent(operation) > 0).map(({ data }) => view(data));
    const request = {
      version: PROTOCOL_VERSION,
      device: this.index,
      operations: steps.map(({ operation }) => operation),
      moreFollows,
    } as const;
    const { header, payload } = await connection.request(request, sent);
    if (header.failure)
      return { launchMs: header.launchMs, failure: this.failure(header.failure.error, header.failure.message) };

    const reads = steps.filter(({ operation }) => bytesRead(operation) > 0).map(({ data }) => view(data));
    if (reads.reduce((sum, { length }) => sum + length, 0) !== payload.length)
      return { launchMs: [], failure: this.failure('runtime', 'the agent sent the wrong amount of data') };
    let offset = 0;
    for (const target of reads) target.set(payload.subarray(offset, (offset += target.length)));
    return { launchMs: header.launchMs, prepareMs: header.prepareMs, marks: header.marks };
  }

  private failure(error: DeviceFailure['error'], message: string): DeviceFailure {
    return {
      error,
      diagnostic: { severity: 'error', kind: 'agent', message: `${this.device.name}: ${message}`, locations: [] },
    };
  }
}

function warningFor({ image, symbol, mark }: Mark, operations: readonly DeviceOperation[]): Diagnostic {
  const launch = operations
    .flatMap((operation) => (operation.kind === 'launch' ? operation.launch : []))
    .find((each) => each.image === image && each.kernel.symbol === symbol);
  return divergentBarrier(launch && markedBarrier(mark, launch.kernel));
}
