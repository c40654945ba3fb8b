/** The local agent: it lends this computer's CUDA and OpenCL devices to a page or a command, over loopback. */
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, STATUS_CODES } from 'node:http';
import type { AddressInfo } from 'node:net';
import { WebSocketServer } from 'ws';
import { Closing, Limits, PROTOCOL_VERSION, type AgentDevice, type Greeting } from '../engine/agent/protocol.ts';
import { messageOf } from '../engine/expect.ts';
import type { Listing } from './child-protocol.ts';
import { DriverProcess, type RunLimits } from './driver-process.ts';
import { BACKENDS, type Backend } from './drivers/find.ts';
import { judgeRequest } from './guard.ts';
import { serveRun } from './session.ts';

export const DEFAULT_LIMITS: RunLimits = { seconds: 300, memoryBytes: 8 * 2 ** 30 };
const LISTING_LIMITS: RunLimits = { ...DEFAULT_LIMITS, seconds: 60 };
const MOST_CONNECTIONS = 8;

export interface AgentOptions {
  /** 0, the default, takes any free port. */
  readonly port?: number;
  /** Pages on this computer are always allowed. */
  readonly allowedOrigins?: readonly string[];
  readonly limits?: RunLimits;
  /** That of the processes that load drivers, which choose among them by it. */
  readonly environment?: NodeJS.ProcessEnv;
}

export interface Agent {
  /** Holds the token. */
  readonly url: string;
  readonly devices: readonly AgentDevice[];
  /** A line for each driver: the library that was found, or why none was. */
  readonly summaries: readonly string[];
  close(): Promise<void>;
}

export async function startAgent({
  port = 0,
  allowedOrigins = [],
  limits = DEFAULT_LIMITS,
  environment = process.env,
}: AgentOptions = {}): Promise<Agent> {
  const listings = await Promise.all(BACKENDS.map((backend) => listDevices(backend, environment)));
  const devices = listings.flatMap((listing) => listing.devices);
  const summaries = listings.map(({ summary }) => summary);
  const greeting: Greeting = {
    version: PROTOCOL_VERSION,
    devices,
    notices: devices.length > 0 ? [] : [`The agent has no devices. ${summaries.join('. ')}.`],
  };
  const token = randomBytes(24).toString('hex');

  const sockets = new WebSocketServer({ noServer: true, maxPayload: Limits.messageBytes });
  const server = createServer((request, response) => {
    const { status, reason } = judgeRequest(request, token, allowedOrigins) ?? {
      status: 426,
      reason: 'This is a WebSocket.',
    };
    // A page that is allowed may read why its WebSocket was refused.
    if (status !== 403 && request.headers.origin)
      response.setHeader('Access-Control-Allow-Origin', request.headers.origin);
    response.writeHead(status, { 'Content-Type': 'text/plain' }).end(reason);
  });
  server.on('upgrade', (request, stream, head) => {
    stream.on('error', () => stream.destroy());
    const refusal = judgeRequest(request, token, allowedOrigins);
    if (refusal) {
      stream.end(
        `HTTP/1.1 ${refusal.status} ${STATUS_CODES[refusal.status] ?? ''}\r\nConnection: close\r\n\r\n${refusal.reason}`,
        () => stream.destroy(),
      );
      return;
    }
    sockets.handleUpgrade(request, stream, head, (socket) => {
      // ws closes the connection itself, with the code for a frame that is too large or broken.
      socket.on('error', () => undefined);
      if (sockets.clients.size > MOST_CONNECTIONS)
        socket.close(Closing.busy, `it serves ${MOST_CONNECTIONS} runs at a time`);
      else serveRun(socket, greeting, () => new DriverProcess(limits, environment));
    });
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');

  return {
    url: `ws://127.0.0.1:${(server.address() as AddressInfo).port}/?token=${token}`,
    devices,
    summaries,
    async close() {
      for (const socket of sockets.clients) socket.terminate();
      server.closeAllConnections();
      await once(server.close(), 'close');
    },
  };
}

async function listDevices(backend: Backend, environment: NodeJS.ProcessEnv): Promise<Listing> {
  const drivers = new DriverProcess(LISTING_LIMITS, environment);
  try {
    return (await drivers.ask({ kind: 'list', backend })) as Listing;
  } catch (error) {
    return { devices: [], summary: `${backend}: ${messageOf(error)}` };
  } finally {
    await drivers.kill();
  }
}
