import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { concatBytes } from '../../formats/bytes.ts';
import { EventDecoder, pacedSink, pipeSink } from './event-stream.ts';
import { Pipe } from './pipe.ts';

const output = (stream, text) => ({ kind: 'output', stream, bytes: new TextEncoder().encode(text) });

test('a pipe keeps bytes in order as its ring wraps around', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.uint8Array({ maxLength: 9 }), fc.integer({ min: 0, max: 16 }))), (steps) => {
      const pipe = new Pipe(Pipe.allocate(16));
      const received = [];
      let held = 0;
      for (const [bytes, limit] of steps) {
        received.push(pipe.readAvailable(Math.max(limit, held + bytes.length - 16)));
        pipe.write(bytes);
        held += bytes.length - received.at(-1).length;
      }
      expect(concatBytes([...received, pipe.readAvailable()])).toEqual(concatBytes(steps.map(([bytes]) => bytes)));
    }),
  );
});

test('a full pipe holds its writer back, until it is read or closed', async () => {
  const pipe = new Pipe(Pipe.allocate(4));
  const writing = pipe.writeLater(Uint8Array.from({ length: 100 }, (_, index) => index));
  expect([...pipe.read(3)]).toEqual([0, 1, 2]);
  pipe.close();
  await writing;
  expect([...pipe.read(10)]).toEqual([3]);
  expect([...pipe.read(10)]).toEqual([]);
});

test('events keep their order, and neighbouring writes to a stream are joined', () => {
  const pipe = new Pipe(Pipe.allocate(1024));
  const launch = { kind: 'launch', launch: { kernel: 'é', ms: 1.5 } };
  const sink = pipeSink(pipe);
  for (const event of [output('stdout', 'a'), output('stdout', 'b'), output('stderr', 'c'), launch]) sink.emit(event);
  const bytes = pipe.readAvailable();
  expect(new EventDecoder().push(bytes)).toEqual([output('stdout', 'ab'), output('stderr', 'c'), launch]);

  const decoder = new EventDecoder();
  const oneByOne = [...bytes].flatMap((byte) => decoder.push(Uint8Array.of(byte)));
  expect(oneByOne).toEqual([output('stdout', 'a'), output('stdout', 'b'), output('stderr', 'c'), launch]);
});

test('output waits for the reader sooner than other events do', () => {
  const pipe = new Pipe(Pipe.allocate(1024));
  const [sink, decoder, received] = [pipeSink(pipe, 16), new EventDecoder(), []];
  const read = () => received.push(...decoder.push(pipe.readAvailable()));
  const wait = vi.spyOn(Atomics, 'wait').mockImplementation(read);
  const events = [{ kind: 'trace', records: Array(20).fill(['cut']) }, output('stdout', 'a')];
  const waits = events.map((event) => (sink.emit(event), wait.mock.calls.length));
  wait.mockRestore();
  read();
  expect([waits, received]).toEqual([[0, 1], events]);
});

test('launches arrive as they were, in a few bytes each once their kind is known', () => {
  const pipe = new Pipe(Pipe.allocate(4096));
  const sink = pipeSink(pipe);
  const usual = { kernel: 'k', backend: 'cuda', device: 'A', simulated: false, image: 'spir64' };
  const changes = [{}, { kernel: 'l' }, { backend: 'hip' }, { device: 'B' }, { simulated: true }, { image: 'wgsl' }];
  const decoder = new EventDecoder();
  const sizes = [0.1, 1e-7].map((ms) => {
    const events = changes.map((change) => ({ kind: 'launch', launch: { ...usual, ...change, ms } }));
    for (const event of events) sink.emit(event);
    const bytes = pipe.readAvailable();
    expect(decoder.push(bytes)).toEqual(events);
    return bytes.length;
  });
  expect(sizes[1]).toBeLessThan(20 * changes.length);
});

test.each([1, 2000, 2030, 5000])('an event with %i characters beyond ASCII arrives whole', (length) => {
  const pipe = new Pipe(Pipe.allocate(1 << 14));
  const event = { kind: 'diagnostic', diagnostic: { message: 'é'.repeat(length) } };
  pipeSink(pipe).emit(event);
  expect(new EventDecoder().push(pipe.readAvailable())).toEqual([event]);
});

test('without shared memory, output is posted a line at a time', () => {
  const decoder = new EventDecoder();
  const messages = [];
  const sink = pacedSink((bytes) => messages.push(decoder.push(bytes)));
  for (const text of ['a', 'b\n', 'c']) sink.emit(output('stdout', text));
  expect(messages).toEqual([[output('stdout', 'ab\n')]]);
  sink.flush();
  expect(messages[1]).toEqual([output('stdout', 'c')]);
});

test('without shared memory, a flood of lines is gathered into few messages', ({ onTestFinished }) => {
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 0.001));
  onTestFinished(() => clock.mockRestore());
  const messages = [];
  const sink = pacedSink((bytes) => messages.push(bytes));
  for (let line = 0; line < 10_000; line++) sink.emit(output('stdout', 'x\n'));
  sink.flush();
  expect(messages.length).toBeLessThan(600);
  expect(new EventDecoder().push(concatBytes(messages))).toEqual([output('stdout', 'x\n'.repeat(10_000))]);
});
