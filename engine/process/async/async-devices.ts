/** Two ways to show asynchronous devices to the runtime, which never awaits anything. */
import { present } from '../../expect.ts';
import type { AsyncDevice, Device, DeviceDescription, DeviceOperation, DeviceOutcome } from '../../runtime/device.ts';
import type { Doorbell } from '../channels/doorbell.ts';
import { decodeJson, FrameReader } from '../channels/frames.ts';
import { Pipe } from '../channels/pipe.ts';
import { pagesOf } from '../memory.ts';
import { SerialDevice } from './device-source.ts';

export interface AsyncDevices {
  readonly devices: readonly Device[];
  /** Takes in the outcomes that have arrived. */
  collect(): void;
  /**
   * For devices on the program's own thread, which run only while it is suspended. Settles when they have had a turn,
   * or with `mayBlock` when a submission has ended. Undefined if they have nothing to do.
   */
  takeTurn?(mayBlock: boolean): Promise<void> | undefined;
}

export type ConnectDevices = (memory: WebAssembly.Memory, submissionEnded: Doorbell) => AsyncDevices;

/** From the program's thread to a `DeviceServer`. */
export type DeviceRequest =
  | {
      readonly kind: 'begin';
      readonly memory: WebAssembly.Memory;
      readonly replies: SharedArrayBuffer;
      readonly doorbell: ArrayBufferLike;
    }
  | {
      readonly kind: 'submit';
      readonly id: number;
      readonly device: number;
      readonly operations: readonly DeviceOperation[];
      readonly pages: number;
    };

export interface DeviceReply {
  readonly id: number;
  readonly outcome: DeviceOutcome;
}

const REPLY_PIPE_BYTES = 1 << 20;

/** Devices in another worker. Requests go out as messages, and replies come back through shared memory. */
export function remoteDevices(
  descriptions: readonly DeviceDescription[],
  post: (request: DeviceRequest) => void,
): ConnectDevices {
  return (memory, submissionEnded) => {
    const replies = new Pipe(Pipe.allocate(REPLY_PIPE_BYTES));
    const frames = new FrameReader();
    const waiting = new Map<number, { outcome?: DeviceOutcome }>();
    let submitted = 0;

    const collect = (): void => {
      if (waiting.size === 0) return;
      for (const frame of frames.push(replies.readAvailable())) {
        const { id, outcome } = decodeJson(frame) as DeviceReply;
        present(waiting.get(id)).outcome = outcome;
        waiting.delete(id);
      }
    };
    const devices = descriptions.map((description, device): Device => ({
      description,
      sharesHostMemory: false,
      submit(operations) {
        // Only now, so that the long-lived worker never holds the memory of a program that did not need it.
        if (submitted === 0) post({ kind: 'begin', memory, replies: replies.buffer, doorbell: submissionEnded.buffer });
        const id = submitted++;
        const reply: { outcome?: DeviceOutcome } = {};
        waiting.set(id, reply);
        post({ kind: 'submit', id, device, operations, pages: pagesOf(memory) });
        return {
          poll() {
            collect();
            return reply.outcome;
          },
        };
      },
    }));
    return { devices, collect };
  };
}

/** Devices on the program's own thread, for a memory that cannot be shared. */
export function localDevices(asyncDevices: readonly AsyncDevice[]): ConnectDevices {
  return (memory, submissionEnded) => {
    let unfinished = 0;
    let onEnd: (() => void) | undefined;
    const devices = asyncDevices.map((device): Device => {
      const serial = new SerialDevice(device);
      return {
        description: device.description,
        sharesHostMemory: false,
        submit(operations) {
          let outcome: DeviceOutcome | undefined;
          unfinished++;
          void serial.execute(operations, memory).then((result) => {
            outcome = result;
            unfinished--;
            submissionEnded.ring();
            onEnd?.();
          });
          return { poll: () => outcome };
        },
      };
    });
    const takeTurn = (mayBlock: boolean): Promise<void> | undefined => {
      if (unfinished === 0) return undefined;
      return new Promise((resolve) => {
        onEnd = resolve;
        if (!mayBlock) setTimeout(resolve);
      });
    };
    return { devices, collect: () => undefined, takeTurn };
  };
}
