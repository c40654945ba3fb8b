import { messageOf, present } from '../../engine/expect.ts';
import type { AsyncDevice, DeviceDescription, DeviceOperation, DeviceOutcome } from '../../engine/runtime/device.ts';
import type { ChildService } from './child-service.ts';
import type { DawnReply, DawnRequest } from './dawn-protocol.ts';

/** Transfers are cut up, so that no message is much larger than twice this. */
const PIECE_BYTES = 16 << 20;

/** The operations of one message, and where its reads belong. */
interface Batch {
  readonly operations: DeviceOperation[];
  readonly destinations: Uint8Array[];
  bytes: number;
}

/** The device in Dawn's process. It copies the program's data there and back. */
export class DawnDevice implements AsyncDevice {
  constructor(
    readonly description: DeviceDescription,
    private readonly child: Pick<ChildService<DawnRequest>, 'send' | 'nextMessage'>,
  ) {}

  async execute(operations: readonly DeviceOperation[], memory: WebAssembly.Memory): Promise<DeviceOutcome> {
    const outcomes: DeviceOutcome[] = [];
    for (const batch of batchesOf(operations, memory)) {
      const { outcome, reads } = await this.exchange(batch);
      outcomes.push(outcome);
      if (outcome.failure) break;
      batch.destinations.forEach((destination, index) => destination.set(present(reads[index])));
    }
    return {
      launchMs: outcomes.flatMap(({ launchMs }) => launchMs),
      launchesShareTime: outcomes.some(({ launchesShareTime }) => launchesShareTime),
      prepareMs: outcomes.reduce((sum, { prepareMs = 0 }) => sum + prepareMs, 0),
      generated: outcomes.flatMap(({ generated = [] }) => generated),
      warnings: outcomes.flatMap(({ warnings = [] }) => warnings),
      failure: outcomes.at(-1)?.failure,
    };
  }

  reset(): void {
    this.child.send({ kind: 'reset' });
  }

  private async exchange({ operations }: Batch): Promise<DawnReply> {
    this.child.send({ kind: 'execute', operations });
    try {
      return (await this.child.nextMessage()) as DawnReply;
    } catch (error) {
      const diagnostic = { severity: 'error', kind: 'device-lost', message: messageOf(error), locations: [] } as const;
      return { outcome: { launchMs: [], failure: { error: 'runtime', diagnostic } }, reads: [] };
    }
  }
}

function batchesOf(operations: readonly DeviceOperation[], memory: WebAssembly.Memory): Batch[] {
  const batches: Batch[] = [];
  const batchFor = (kind: DeviceOperation['kind']): Batch => {
    const last = batches.at(-1);
    // A write may send on what an earlier read brings back.
    if (last && last.bytes < PIECE_BYTES && (kind !== 'write' || last.destinations.length === 0)) return last;
    const batch = { operations: [], destinations: [], bytes: 0 };
    batches.push(batch);
    return batch;
  };
  for (const operation of operations) {
    if (operation.kind !== 'read' && operation.kind !== 'write') {
      batchFor(operation.kind).operations.push(operation);
      continue;
    }
    const { kind, host } = operation;
    const bytes = host instanceof Uint8Array ? host : new Uint8Array(memory.buffer, host.address, host.size);
    for (let offset = 0; offset < bytes.length; offset += PIECE_BYTES) {
      const piece = bytes.subarray(offset, offset + PIECE_BYTES);
      const address = operation.address + offset;
      const batch = batchFor(kind);
      batch.operations.push({ kind, address, host: kind === 'write' ? piece : { address: 0, size: piece.length } });
      if (kind === 'read') batch.destinations.push(piece);
      batch.bytes += piece.length;
    }
  }
  return batches;
}
