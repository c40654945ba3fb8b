/** The far end of `remoteDevices`. It outlives runs, since opening a device and compiling shaders are slow. */
import { present } from '../../expect.ts';
import type { AsyncDevice } from '../../runtime/device.ts';
import { Doorbell } from '../channels/doorbell.ts';
import { encodeJsonFrame } from '../channels/frames.ts';
import { Pipe } from '../channels/pipe.ts';
import { catchUpWithGrowth } from '../memory.ts';
import type { DeviceReply, DeviceRequest } from './async-devices.ts';
import { SerialDevice } from './device-source.ts';

interface Session {
  readonly memory: WebAssembly.Memory;
  readonly devices: readonly SerialDevice[];
  readonly replies: Pipe;
  readonly doorbell: Doorbell;
  lastReply: Promise<void>;
}

export class DeviceServer {
  private session?: Session;

  constructor(private readonly devices: readonly AsyncDevice[]) {}

  /** Whether the program has submitted anything, and so has lent its memory. */
  get isInUse(): boolean {
    return this.session !== undefined;
  }

  handle(request: DeviceRequest): void {
    if (request.kind === 'begin') {
      this.session = {
        memory: request.memory,
        devices: this.devices.map((device) => new SerialDevice(device)),
        replies: new Pipe(request.replies),
        doorbell: new Doorbell(request.doorbell),
        lastReply: Promise.resolve(),
      };
      return;
    }
    const session = present(this.session, 'the run that a submission belongs to');
    catchUpWithGrowth(session.memory, request.pages);
    void present(session.devices[request.device])
      .execute(request.operations, session.memory)
      .then((outcome) => reply(session, { id: request.id, outcome }));
  }

  /** Settles when the devices are idle, which a hung one never is. False if they should not be used again. */
  async endRun(): Promise<boolean> {
    if (!this.session) return true;
    const { devices, replies } = this.session;
    this.session = undefined;
    replies.close();
    await Promise.all(devices.map((device) => device.abandon()));
    if (devices.some(({ isSuspect }) => isSuspect)) return false;
    for (const device of this.devices) device.reset();
    return true;
  }
}

function reply(session: Session, message: DeviceReply): void {
  const { replies, doorbell, lastReply } = session;
  session.lastReply = lastReply.then(() => replies.writeLater(encodeJsonFrame(message), () => doorbell.ring()));
}
