import { ByteWriter } from './byte-writer.ts';
import { capabilitiesOf, deviceRequest, type Capabilities } from './capabilities.ts';
import { fmaRoundsOnce } from './fma-probe.ts';
import { Pipelines } from './pipelines.ts';

/** A `GPUDevice`, and what is kept on it from run to run. */
export class Connection {
  readonly capabilities: Capabilities;
  readonly pipelines: Pipelines;
  /** Why the device is gone, once it is. */
  loss?: string;
  private writer?: ByteWriter;
  private fmaProbe?: Promise<boolean>;

  private constructor(
    readonly device: GPUDevice,
    readonly info: GPUAdapterInfo,
    softwareSteps: number | undefined,
  ) {
    this.capabilities = capabilitiesOf(device.limits, info, softwareSteps);
    this.pipelines = new Pipelines(device);
    void device.lost.then(({ message, reason }) => (this.loss = message.trim() || reason));
  }

  static async open(gpu: GPU, softwareSteps: number | undefined): Promise<Connection> {
    const adapter = await gpu.requestAdapter({ powerPreference: 'high-performance' });
    if (!adapter) throw new Error('no adapter was found');
    return new Connection(await adapter.requestDevice(deviceRequest(adapter)), adapter.info, softwareSteps);
  }

  hasExactFma(): Promise<boolean> {
    return (this.fmaProbe ??= fmaRoundsOnce(this.device));
  }

  /** Compiled when first needed, which for most programs is never. */
  readonly byteWriter = (): ByteWriter => (this.writer ??= new ByteWriter(this.device));
}
