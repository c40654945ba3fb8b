/** Each guard, against an agent that the test starts. */
import { once } from 'node:events';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import WebSocket, { WebSocketServer } from 'ws';
import { AgentConnection } from '../engine/agent/connection.ts';
import { greetAgent } from '../engine/agent/devices.ts';
import { Closing, encodeMessage, Limits } from '../engine/agent/protocol.ts';
import { openNodeSocket } from '../workers/node/socket.ts';
import { startAgent } from './server.ts';

let agent;
beforeAll(async () => (agent = await startAgent({ allowedOrigins: ['https://course.example'] })), 120_000);
afterAll(() => agent.close());

/** 'greeted', or the HTTP status of the refusal. */
function knock(url: string, headers = {}) {
  const socket = new WebSocket(url, { headers });
  return new Promise((resolve, reject) => {
    socket
      .on('message', () => resolve('greeted'))
      .on('unexpected-response', (_, response) => resolve(response.statusCode))
      .on('error', reject);
  }).finally(() => socket.terminate());
}

async function closeCodeAfter(message: Uint8Array | string) {
  const socket = new WebSocket(agent.url).on('error', () => {});
  await once(socket, 'message');
  socket.send(message);
  return (await once(socket, 'close'))[0];
}

const request = (operations: unknown[], payload: Uint8Array[] = [], more = {}) =>
  encodeMessage({ version: 1, device: 0, operations, ...more }, payload);

describe('the door', () => {
  test('is on loopback, with a new token each time', async () => {
    const other = await startAgent();
    await other.close();
    expect(agent.url).toMatch(/^ws:\/\/127\.0\.0\.1:\d+\/\?token=[0-9a-f]{48}$/);
    expect(other.url.slice(-48)).not.toBe(agent.url.slice(-48));
  }, 120_000);

  test.each([{}, { Origin: 'http://localhost:5173' }, { Origin: 'https://course.example' }])(
    'lets in %j',
    async (headers) => {
      expect(await knock(agent.url, headers)).toBe('greeted');
    },
  );

  test.each([
    ['no token', (url: string) => url.replace(/\?.*/, '')],
    ['a wrong token', (url: string) => url.replace(/.$/, 'x')],
    ['the start of the token', (url: string) => url.slice(0, -1)],
  ])('refuses %s', async (_, spoil) => {
    expect(await knock(spoil(agent.url))).toBe(401);
  });

  test.each([
    { Origin: 'https://stranger.example' },
    { Origin: 'http://localhost.stranger.example' },
    { Origin: 'null' },
    { Host: 'stranger.example' },
    { Host: '127.0.0.1.stranger.example:80' },
  ])('refuses %j even with the token', async (headers) => {
    expect(await knock(agent.url, headers)).toBe(403);
  });
});

describe('a message', () => {
  const read = { kind: 'read', address: 0, size: Limits.payloadBytes };
  test.each([
    ['of text', 'hello'],
    ['shorter than its header', Uint8Array.of(200, 0, 0, 0, 123)],
    ['that is not JSON', Uint8Array.of(1, 0, 0, 0, 123)],
    ['with an unknown operation', request([{ kind: 'open', path: 'notes.txt' }])],
    ['with a negative address', request([{ kind: 'reserve', address: -1, size: 1 }])],
    ['with less payload than it claims', request([{ kind: 'write', address: 0, length: 9 }], [new Uint8Array(8)])],
    ['that reads too much', request([read, read])],
    ['with too many operations', request(Array(Limits.operations + 1).fill({ kind: 'reserve', address: 0, size: 0 }))],
  ])('%s ends the connection', async (_, message) => {
    expect(await closeCodeAfter(message)).toBe(Closing.malformed);
  });

  test('that is oversized ends the connection', async () => {
    expect(await closeCodeAfter(new Uint8Array(Limits.messageBytes + 1))).toBe(1009);
  }, 60_000);

  test('of another version ends it with a code of its own', async () => {
    expect(await closeCodeAfter(request([], [], { version: 2 }))).toBe(Closing.otherVersion);
  });

  test('for a device that is not there gets a failure', async () => {
    const { connection } = await AgentConnection.open(agent.url, openNodeSocket);
    expect((await connection.request({ version: 1, device: 200, operations: [] }, [])).header.failure?.message).toBe(
      'there is no device 200',
    );
    connection.close();
  });
});

describe('the client says', () => {
  const withStandIn = async (onConnection, check) => {
    const standIn = new WebSocketServer({ host: '127.0.0.1', port: 0 }).on('connection', onConnection);
    await once(standIn, 'listening');
    await check(`ws://127.0.0.1:${standIn.address().port}/?token=secret`).finally(() => standIn.close());
  };

  test('that the token is wrong, without repeating it', async () => {
    const { message } = await greetAgent(`${agent.url}x`, openNodeSocket).catch((error) => error);
    expect(message).toContain('refused the token');
    expect(message).not.toContain(agent.url.slice(-48));
  });

  test('that the agent has another version', () =>
    withStandIn(
      (socket) => socket.send(encodeMessage({ version: 2 })),
      (url) => expect(greetAgent(url, openNodeSocket)).rejects.toThrow(/another release .*version 2/),
    ));

  test('that the connection was lost', () =>
    withStandIn(
      (socket) =>
        socket.on('message', () => socket.terminate()).send(encodeMessage({ version: 1, devices: [], notices: [] })),
      async (url) => {
        const { connection } = await AgentConnection.open(url, openNodeSocket);
        await expect(connection.request({ version: 1, device: 0, operations: [] }, [])).rejects.toThrow(
          'connection to the agent was lost',
        );
      },
    ));

  test('what a URL must look like, before it connects', async () => {
    const neverOpen = () => expect.unreachable();
    await expect(greetAgent('http://127.0.0.1/', neverOpen)).rejects.toThrow('looks like');
    await expect(greetAgent('ws://stranger.example/?token=x', neverOpen)).rejects.toThrow('this computer alone');
  });
});
