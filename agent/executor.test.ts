/** Requests that are well formed, and odd in their values and their order. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { answerSchema, bytesSent, decodeMessage, decodeRequest, encodeMessage } from '../engine/agent/protocol.ts';
import { fuzz } from '../tests/support/fuzz.ts';
import { AGENT_DEVICE, strictDriver } from '../tests/support/strict-driver.ts';
import { Executor } from './executor.ts';

const PAGE = 1 << 16;
/** Where most addresses lie. */
const WINDOW = 4 * PAGE;
const UNKNOWN = -1;

const mostly = (usual, ...odd) =>
  fc.oneof({ weight: 15, arbitrary: usual }, { weight: 1, arbitrary: fc.constantFrom(...odd) });
const nearPage = fc
  .tuple(fc.nat(3), fc.integer({ min: -9, max: 9 }))
  .map(([page, by]) => Math.max(page * PAGE + by, 0));
const bytes = mostly(fc.nat(24), PAGE - 1, PAGE + 1, 2 * PAGE + 5);
const size = mostly(bytes, 1 << 24, 2 ** 31, 2 ** 32 - 1);
const image = mostly(fc.constant(0), 1, 4096);
const extent = (side) => fc.tuple(side, mostly(fc.constant(1), 2, 3, 1025), mostly(fc.constant(1), 2, 2 ** 32 - 1));
const ofKind = (kind, fields) => fc.record({ kind: fc.constant(kind), ...fields });

function sessionsAt(base: number) {
  const address = mostly(
    nearPage.map((offset) => base + offset),
    0,
    2 ** 31,
    2 ** 32 - 1,
  );
  const operation = fc.oneof(
    ofKind('load', { image, format: mostly(fc.constant('ptx'), 'spirv', 'opencl-c'), length: fc.nat(9) }),
    ofKind('reserve', { address, size }),
    ofKind('write', { address, length: bytes }),
    ofKind('read', { address, size: bytes }),
    ofKind('copy', { from: address, address, size }),
    ofKind('fill', { address, size, length: bytes.map((length) => length + 1) }),
    ofKind('launch', {
      image,
      symbol: mostly(fc.constant('k'), '__proto__', '0'),
      globalSize: extent(mostly(fc.constantFrom(1, 12, 256, 3072), 2 ** 31, 2 ** 32 - 1)),
      localSize: fc.option(extent(fc.constantFrom(1, 1, 4, 5, 256, 1025)), { nil: undefined, freq: 2 }),
      ...{ flatGroups: fc.boolean(), isWatched: fc.boolean(), constants: address, messages: address },
      localBytes: mostly(fc.nat(99), PAGE, PAGE + 1, 1 << 24),
      length: mostly(fc.constantFrom(1, 16, 896, 897), PAGE),
    }),
  );
  const request = fc.record({ operations: fc.array(operation, { maxLength: 4 }), moreFollows: fc.boolean() });
  const start = fc.subarray([
    { kind: 'load', image: 0, format: 'ptx', length: 1 },
    { kind: 'reserve', address: base + PAGE, size: PAGE },
    { kind: 'reserve', address: base, size: WINDOW - 1 },
  ]);
  const requests = fc.tuple(start, fc.array(request, { minLength: 8, maxLength: 8 }));
  return fc.record({
    base: fc.constant(base),
    requests: requests.map(([operations, rest]) => [{ operations }, ...rest]),
    failingAllocation: fc.nat(20),
  });
}

/** What a flat memory would hold in the window. */
class Model {
  private readonly known = new Int16Array(WINDOW).fill(UNKNOWN);

  constructor(private readonly base: number) {}

  forget() {
    this.known.fill(UNKNOWN);
  }

  /** `data` is what the operation sent, or what it read. */
  follow({ kind, address, from, size = 0 }, data: Uint8Array) {
    const [at, source] = [address - this.base, from - this.base];
    const length = kind === 'write' ? data.length : size;
    const isInside = (start: number) => start >= 0 && start + length <= WINDOW;
    if (!['read', 'write', 'copy', 'fill'].includes(kind)) return;
    if (!isInside(at) || (kind === 'copy' && !isInside(source))) return this.forget();
    const known = this.known.subarray(at, at + length);
    if (kind === 'read') expect(known.findIndex((byte, index) => byte !== UNKNOWN && byte !== data[index])).toBe(-1);
    else if (kind === 'copy') this.known.copyWithin(at, source, source + length);
    else known.set(Buffer.alloc(length, length > 0 ? data : 0));
  }
}

test('each request is carried out within bounds, as on a flat memory, or ends in a typed failure', async () => {
  const sessions = fc.oneof(...[0, 8 << 20, 2 ** 32 - WINDOW].map(sessionsAt));
  const noise = Uint8Array.from({ length: 16 * PAGE }, (_, index) => index % 251);
  const tally = {};
  await fuzz("the agent's runs", sessions, { runs: 300 }, ({ base, requests, failingAllocation }) => {
    const { device, blocks, launches } = strictDriver(failingAllocation);
    const executor = new Executor(device, AGENT_DEVICE, 8 * PAGE);
    const model = new Model(base);
    let untimed = 0;
    for (const [turn, { operations, moreFollows }] of requests.entries()) {
      const sent = operations.map((operation, index) =>
        noise.subarray(7 * turn + index).subarray(0, bytesSent(operation)),
      );
      const request = decodeRequest(encodeMessage({ version: 1, device: 0, operations, moreFollows }, sent));
      launches.length = 0;
      const { answer, read } = executor.execute(request);
      const { failure, launchMs } = decodeMessage(encodeMessage(answer), answerSchema).header;
      tally[failure?.error ?? 'done'] = (tally[failure?.error ?? 'done'] ?? 0) + 1;
      expect(blocks.size).toBeLessThanOrEqual(1);
      untimed = failure ? 0 : untimed + launches.length;
      expect(launchMs).toHaveLength(moreFollows ? 0 : untimed);
      if (!moreFollows) untimed = 0;
      if (failure) {
        model.forget();
        continue;
      }
      operations.forEach((each, index) => model.follow(each, each.kind === 'read' ? read.shift() : sent[index]));
      for (const { globalSize, localSize: asked } of operations.filter(({ kind }) => kind === 'launch')) {
        const { groupCount, localSize } = launches.shift();
        // Only a kernel over a plain range leaves out the work-items past its end.
        const spare = globalSize.map((side, axis) => groupCount[axis] * localSize[axis] - side);
        expect(spare.filter((items, axis) => items < 0 || items >= (asked ? 1 : localSize[axis]))).toEqual([]);
      }
    }
  });
  if (process.env.FUZZ_SCALE) console.log(`their requests: ${JSON.stringify(tally)}`);
  expect(Object.keys(tally).sort()).toEqual(['build', 'done', 'memory_allocation', 'nd_range', 'runtime']);
});
