/** An agent whose answers are well formed, and odd. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fuzz } from '../../tests/support/fuzz.ts';
import { AGENT_DEVICE } from '../../tests/support/strict-driver.ts';
import { DiagnosticError } from '../diagnostic.ts';
import { openAgentDevices } from './devices.ts';
import { bytesRead, decodeRequest, encodeMessage } from './protocol.ts';

const KERNEL = { symbol: 'k', dimensions: 1, usesSubGroups: false };
const LAUNCH = {
  image: 0,
  kernel: KERNEL,
  arguments: Uint8Array.of(1),
  globalSize: [4, 1, 1],
  constants: 0,
  messages: 0,
};
const HOST = { address: 16, size: 8 };
const LAUNCHES = 20;
/** Enough for two requests. */
const OPERATIONS = [
  { kind: 'read', address: 64, host: HOST },
  ...Array(LAUNCHES).fill({ kind: 'launch', launch: LAUNCH }),
];

/** `answer` gives the frames for a request. With none, the socket closes. */
function standIn(answer) {
  const socket = {
    send: (bytes) =>
      queueMicrotask(() => {
        const frames = answer(decodeRequest(bytes).header);
        for (const frame of frames) socket.onmessage({ data: typeof frame === 'string' ? frame : frame.buffer });
        if (frames.length === 0) socket.onclose({ code: 1006, reason: '' });
      }),
    close: () => undefined,
  };
  queueMicrotask(() =>
    socket.onmessage({ data: encodeMessage({ version: 1, devices: [AGENT_DEVICE], notices: [] }).buffer }),
  );
  return socket;
}

const mostly = (usual, ...odd) =>
  fc.oneof({ weight: 8, arbitrary: fc.constant(usual) }, { weight: 1, arbitrary: fc.constantFrom(...odd) });
const mark = fc.record({
  image: mostly(0, -1, 0.5),
  symbol: mostly('k', '', 'constructor'),
  mark: fc.oneof(fc.nat(3), fc.nat()),
});
const oddity = fc.record({
  extraTimes: mostly(0, -1, 1, -LAUNCHES, 200_000),
  ms: mostly(1, 0, -1, 1e308),
  prepareMs: mostly(1, undefined, -1e9),
  extraBytes: mostly(0, -1, 1, 1 << 16),
  marks: fc.array(mark, { maxLength: 2 }),
  failure: mostly(undefined, { error: 'build', message: '' }, { error: 'fatal', message: 'x' }),
  frames: mostly('one', 'none', 'two', '1e99', '{}'),
});

test('each answer ends in a sound outcome or a failure, and writes only where it was asked to', () =>
  fuzz("the agent's odd answers", fc.tuple(oddity, oddity), { runs: 300 }, async (oddities) => {
    const turns = oddities.values();
    const answer = ({ operations, moreFollows }) => {
      const { extraTimes, ms, extraBytes, frames, ...header } = turns.next().value;
      const launchMs = Array(Math.max((moreFollows ? 0 : LAUNCHES) + extraTimes, 0)).fill(ms);
      const size = Math.max(
        operations.reduce((sum, each) => sum + bytesRead(each), extraBytes),
        0,
      );
      const frame = encodeMessage({ ...header, launchMs }, [new Uint8Array(size).fill(9)]);
      return { one: [frame], none: [], two: [frame, frame] }[frames] ?? [frames];
    };
    const { devices } = await openAgentDevices('ws://127.0.0.1:1/?token=a', () => standIn(answer));
    const memory = new WebAssembly.Memory({ initial: 1 });
    const { failure, launchMs, prepareMs = 0 } = await devices[0].execute(OPERATIONS, memory);

    const bytes = Buffer.from(memory.buffer);
    expect([bytes.indexOf(9), bytes.lastIndexOf(9)]).toBeOneOf([[16, 23], ...(failure ? [[-1, -1]] : [])]);
    expect(launchMs.length).toBeLessThanOrEqual(LAUNCHES);
    if (failure) throw new DiagnosticError([failure.diagnostic]);
    expect(launchMs).toHaveLength(LAUNCHES);
    expect([...launchMs, prepareMs].filter((ms) => !(ms >= 0 && ms < 2 ** 32))).toEqual([]);
  }));
