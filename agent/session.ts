/** One connection: a run, with a process of its own from its first request until the connection closes. */
import type { WebSocket } from 'ws';
import {
  decodeRequest,
  encodeMessage,
  ProtocolError,
  type Greeting,
  type Message,
  type Request,
} from '../engine/agent/protocol.ts';
import { messageOf } from '../engine/expect.ts';
import type { DriverProcess } from './driver-process.ts';

/** A client waits for each device's answer before it sends that device more. */
const MOST_WAITING = 8;

export function serveRun(socket: WebSocket, greeting: Greeting, startDrivers: () => DriverProcess): void {
  let drivers: DriverProcess | undefined;
  let last = Promise.resolve();
  let waiting = 0;

  const execute = async (request: Message<Request>): Promise<Uint8Array> => {
    const earlier = greeting.devices.slice(0, request.header.device);
    const backend = greeting.devices[request.header.device]?.backend;
    try {
      if (!backend) throw new Error(`there is no device ${request.header.device}`);
      if (socket.readyState !== socket.OPEN) throw new Error('the run is over');
      drivers ??= startDrivers();
      const ordinal = earlier.filter((device) => device.backend === backend).length;
      return (await drivers.ask({ kind: 'execute', backend, ordinal, request })) as Uint8Array;
    } catch (error) {
      return encodeMessage({ launchMs: [], failure: { error: 'runtime', message: messageOf(error) } });
    }
  };

  socket.on('message', (bytes: Buffer, isBinary) => {
    try {
      if (!isBinary) throw new ProtocolError('messages are binary');
      if (++waiting > MOST_WAITING) throw new ProtocolError('too many requests are waiting');
      const request = decodeRequest(bytes);
      last = last.then(async () => {
        const answer = await execute(request);
        // Only once it has left, so that a client that does not read cannot pile answers up.
        await new Promise((resolve) => socket.send(answer, resolve));
        waiting--;
      });
    } catch (error) {
      if (!(error instanceof ProtocolError)) throw error;
      // A close frame has room for 123 bytes.
      socket.close(error.closeCode, error.message.replace(/[^ -~]/g, '?').slice(0, 120));
    }
  });
  socket.on('close', () => void drivers?.kill());
  socket.send(encodeMessage(greeting));
}
