import { expect, test, vi } from 'vitest';
import { Doorbell } from '../channels/doorbell.ts';
import { localDevices, remoteDevices } from './async-devices.ts';
import { DeviceServer } from './device-server.ts';

const memory = new WebAssembly.Memory({ initial: 1, maximum: 1, shared: true });

/** Each submission ends when the test settles it. */
function slowDevice() {
  const started = [];
  const execute = () => new Promise((resolve, reject) => started.push({ resolve, reject }));
  return { started, description: {}, execute, reset: vi.fn() };
}

function served() {
  const device = slowDevice();
  const server = new DeviceServer([device]);
  const [proxy] = remoteDevices([{}], (request) => server.handle(request))(memory, Doorbell.create(true)).devices;
  return { device, server, proxy };
}

const turn = () => new Promise((resolve) => setTimeout(resolve));

test('a remote device gets one submission at a time, and an outcome may be larger than the pipe', async () => {
  const { device, proxy } = served();
  const [first, second] = [proxy.submit([]), proxy.submit([])];
  await turn();
  expect(device.started).toHaveLength(1);
  const outcome = { launchMs: [1], generated: [{ text: 'x'.repeat(3 << 20) }] };
  device.started[0].resolve(outcome);
  expect(await vi.waitUntil(() => first.poll(), { timeout: 20_000 })).toMatchObject(outcome);
  expect(second.poll()).toBeUndefined();
  expect(device.started).toHaveLength(2);
});

test('the end of a run drops what has not started, and resets the device once it is idle', async () => {
  const { device, proxy, server } = served();
  proxy.submit([]);
  proxy.submit([]);
  await turn();
  const ended = server.endRun();
  await turn();
  expect(device.reset).not.toHaveBeenCalled();
  device.started[0].resolve({ launchMs: [] });
  expect(await ended).toBe(true);
  expect(device.started).toHaveLength(1);
  expect(device.reset).toHaveBeenCalledOnce();
});

test('a device that throws fails the program, and is not used again', async () => {
  const { device, proxy, server } = served();
  const submission = proxy.submit([]);
  await turn();
  device.started[0].reject(new Error('broken'));
  await turn();
  expect(submission.poll().failure).toMatchObject({ error: 'fatal', diagnostic: { kind: 'internal' } });
  expect(await server.endRun()).toBe(false);
});

test('a local device suspends the program only while it has work', async () => {
  const device = slowDevice();
  const { devices, takeTurn } = localDevices([device])(memory, Doorbell.create(false));
  expect(takeTurn(true)).toBeUndefined();
  const submission = devices[0].submit([]);
  await takeTurn(false);
  expect(submission.poll()).toBeUndefined();
  const waiting = takeTurn(true);
  device.started[0].resolve({ launchMs: [2] });
  await waiting;
  expect(submission.poll()).toEqual({ launchMs: [2], busyMs: expect.any(Number) });
});
