import { describe, expect, it } from 'vitest';
import { CPU, FakeProgram, GPU, HOST, OTHER_GPU } from '../../tests/support/fake-program.ts';
import { FatalError } from '../runtime/fatal.ts';
import { Goal } from '../runtime/imports/waiting.ts';
import { MAX_SNAPSHOT_BYTES } from '../runtime/schedule/snapshot.ts';
import { chromeTrace } from './chrome-trace.ts';
import { numberedTitle, reasonInFull } from './names.ts';
import { TRACE_LIMITS } from './records.ts';
import { snapshotFault } from './snapshot-fault.ts';
import { linksOf } from './task-graph.ts';
import { timelineOf } from './timeline.ts';

const traced = (options = {}) => new FakeProgram({ trace: true, ...options });
const idle = { kernel: 'print', args: [0] };

function edgesOf(trace) {
  return trace.entries.flatMap((entry) =>
    entry.edges.map(({ from, reason }) => {
      const name = ({ id }) => id ?? 'wait';
      return `${name(trace.entries[from])} ${name(entry)} ${reasonInFull(trace, reason)}`;
    }),
  );
}

describe('edges', () => {
  it('join the users of overlapping sub-buffers, and of no others', () => {
    const program = traced();
    const queue = program.queue(CPU);
    const whole = program.buffer(8);
    const [low, high] = [program.subBuffer(whole, 0, 4), program.subBuffer(whole, 4, 4)];
    for (const use of [{ writes: [low] }, { writes: [high] }, { reads: [whole, whole] }, { writes: [low] }]) {
      program.submit(queue, { ...idle, ...use });
      program.wait();
    }
    expect(edgesOf(program.trace())).toEqual([
      '1 3 accessor buffer 1, read after write',
      '2 3 accessor buffer 1, read after write',
      '1 4 accessor buffer 1, write after write',
      '3 4 accessor buffer 1, write after read',
    ]);
  });

  it('stay few when each command reads a whole buffer and writes a part of it', () => {
    const program = traced();
    const [queue, whole] = [program.queue(CPU), program.buffer(8)];
    const low = program.subBuffer(whole, 0, 4);
    for (let count = 0; count < 50; count++) program.submit(queue, { ...idle, reads: [whole], writes: [low] });
    const followed = program.trace().entries.map(({ edges }) => new Set(edges.map(({ from }) => from)).size);
    expect(Math.max(...followed)).toBe(1);
  });

  it('lead through a wait from the ends of its queue, and a wait for nothing new is left out', () => {
    const program = traced();
    const [queue, other] = [program.queue(CPU), program.queue(GPU)];
    const first = program.submit(queue, idle);
    program.submit(queue, { ...idle, after: [first, 0] });
    program.submit(queue, idle);
    program.submit(other, idle);
    program.waitAt(9, Goal.queueEmpty, queue);
    program.waitAt(10, Goal.queueEmpty, queue);
    program.submit(queue, { ...idle, after: [program.submit(other, idle)] });
    const trace = program.trace();
    expect(edgesOf(trace)).toEqual([
      '1 2 event',
      '2 wait awaited',
      '3 wait awaited',
      'wait 5 the host waited first',
      '5 6 event',
    ]);
    expect(trace.entries[4]).toMatchObject({ location: { line: 9 }, queue: { id: queue } });
  });

  it('are drawn once for each pair, and a missing one once for all its findings', () => {
    const program = traced();
    const queue = program.queue(CPU, { inOrder: true });
    const writes = [program.buffer(4), program.buffer(4)];
    for (const each of [queue, queue]) program.submit(each, { ...idle, writes });
    program.submit(program.queue(CPU), idle);
    const missing = (commands) => ({ kind: 'missing-dependency', finding: { commands } });
    const findings = [
      missing([1, 3]),
      missing([3, 1]),
      missing([1, 99]),
      { kind: 'data-race', finding: { commands: [1, 2] } },
    ];
    expect(linksOf(program.trace(), findings)).toEqual([
      { from: 0, to: 1, kind: 'dependency', label: 'accessor buffer 1, buffer 2, +1' },
      { from: 0, to: 2, kind: 'missing', label: 'missing dependency' },
    ]);
  });
});

/** A buffer that goes from the host to one GPU, to another, and back. */
function relay(program = traced()) {
  program.bytes(HOST, 4).set([1, 2, 3, 4]);
  const buffer = program.buffer(4, HOST);
  for (const device of [GPU, OTHER_GPU]) {
    program.submit(program.queue(device), {
      writes: [buffer],
      kernel: 'add',
      args: [buffer.address, buffer.address, 4],
    });
  }
  expect(program.contents(buffer, 4)).toEqual([4, 8, 12, 16]);
  return program;
}

it('charges each implicit transfer to the command that needed it', () => {
  const { commands } = relay().trace();
  const moves = [...commands.values()].map(({ transfers }) =>
    transfers.map(({ bytes, direction, device }) => `${bytes} ${direction} ${device}`),
  );
  expect(moves).toEqual([
    [`4 to-device ${GPU}`],
    [`4 to-host ${GPU}`, `4 to-device ${OTHER_GPU}`],
    [`4 to-host ${OTHER_GPU}`],
  ]);
});

it('puts an empty command between its neighbours in a batch', () => {
  const program = traced();
  const queue = program.queue(GPU, { inOrder: true });
  for (const command of [idle, idle, {}, idle]) program.submit(queue, command);
  program.wait();
  const [, before, empty, after] = program.trace().entries.map(({ period }) => period);
  expect([empty.started, empty.ended]).toEqual([before.ended, after.started]);
});

it('marks the commands of a failed batch, and keeps what ended before a fatal one', () => {
  const diagnostic = { severity: 'error', kind: 'device', message: '', locations: [] };
  const program = traced();
  const queue = program.queue(GPU);
  program.devices[GPU].failure = { error: 'build', diagnostic };
  program.submit(queue, idle);
  program.wait();
  program.devices[GPU].failure = { error: 'fatal', diagnostic };
  program.submit(queue, idle);
  program.submit(queue, idle);
  expect(() => program.wait()).toThrow(FatalError);
  const trace = program.trace();
  expect(trace.entries.map(({ period }) => period?.timing)).toEqual(['failed', undefined, undefined]);
  const bars = timelineOf(trace).groups.flatMap(({ tracks }) => tracks.flatMap((track) => track.bars));
  expect(bars.filter(({ timing }) => timing === 'unfinished').map(({ entry }) => entry.id)).toEqual([2]);
});

it('ends a trace at its limit, with the times of all that it has, and lets the program go on', () => {
  const program = traced();
  const queue = program.queue(CPU, { inOrder: true });
  for (let count = 0; count < TRACE_LIMITS.commands + 10; count++) program.submit(queue, {});
  const sent = program.events.length;
  program.submit(queue, {});
  expect(program.events).toHaveLength(sent);
  const { isCut, entries } = program.trace();
  expect([isCut, entries.filter(({ period }) => period).length]).toEqual([true, TRACE_LIMITS.commands]);
}, 60_000);

it('exports a Chrome trace whose events do not overlap on a thread, with a flow for each dependency', () => {
  const program = relay();
  const buffer = program.buffer(4);
  const held = [0, 1].map(() => program.hostAccessor(buffer, { writes: false }));
  for (const accessor of held) program.imports.host_work_end(accessor);
  const trace = program.trace();
  const { traceEvents: events, otherData } = JSON.parse(chromeTrace(trace));
  const named = (name) => events.filter((event) => event.name === name).map(({ args }) => args.name);
  expect(otherData).toEqual({ producer: 'syclpad', version: 1, complete: true });
  expect(named('process_name')).toEqual(['Host', 'webgpu: Fake', 'opencl: Fake']);
  expect(named('thread_name').slice(0, 5)).toEqual([
    'waits and accessors',
    'waits and accessors',
    'queue 1',
    'implicit transfers',
    'batches',
  ]);

  const slices = events.filter(({ ph }) => ph === 'X');
  for (const [index, slice] of slices.entries()) {
    const next = slices[index + 1];
    if (next?.tid === slice.tid) expect(next.ts + 0.01).toBeGreaterThanOrEqual(slice.ts + slice.dur);
  }
  expect(slices.find(({ name }) => name === numberedTitle(trace, trace.entries[1]))).toMatchObject({
    cat: 'kernel',
    dur: expect.closeTo(2000, 0),
    args: {
      kernel: '_ZTSadd',
      global: [1],
      after: [expect.stringMatching(/^#1 .*accessor buffer 1, write after write/)],
    },
  });
  expect(slices.filter(({ cat }) => cat === 'transfer').map(({ args }) => args.bytes)).toEqual([4, 4, 4, 4]);
  expect(events.filter(({ ph }) => ph === 's' || ph === 'f').map(({ id }) => id)).toEqual([1, 1, 2, 2]);
});

describe('a snapshot', () => {
  const taken = ({ events }) => events.find(({ kind }) => kind === 'snapshot');

  it.each([1, 2, 3])('after command %i moves nothing that the program would not have', (command) => {
    const program = relay(traced({ snapshot: { command, allocation: 1, offset: 1 } }));
    expect([...taken(program).bytes]).toEqual(command === 1 ? [4, 6, 8] : [8, 12, 16]);
    expect(program.trace().entries.map(({ transfers }) => transfers.length)).toEqual([1, 2, 1]);
  });

  it.each([CPU, GPU])('is taken between two commands that device %i would have run together', (device) => {
    const program = traced({ snapshot: { command: 3, allocation: 1, offset: 0 } });
    const [queue, address] = [program.queue(device, { inOrder: true }), program.usm('device', device, 1)];
    for (const value of [1, 2, 3, 4, 5]) program.submit(queue, { kernel: 'set', args: [address, value] });
    program.wait();
    expect([...taken(program).bytes]).toEqual([3]);
  });

  it('gathers a buffer whose parts are on two devices and on the host', () => {
    const program = traced({ snapshot: { command: 2, allocation: 1, offset: 0 } });
    program.bytes(HOST, 3).set([7, 7, 7]);
    const whole = program.buffer(3, HOST);
    for (const device of [GPU, OTHER_GPU]) {
      const part = program.subBuffer(whole, device, 1);
      program.submit(program.queue(device), {
        after: [device - 1],
        writes: [part],
        kernel: 'set',
        args: [part.address, device],
      });
    }
    program.wait();
    expect([...taken(program).bytes]).toEqual([7, GPU, OTHER_GPU]);
  });

  it('is bounded, knows memory that nothing wrote, and is refused if the run differs', () => {
    const wanted = { command: 1, allocation: 1, offset: 8 };
    const program = traced({ snapshot: wanted });
    program.usm('device', GPU, 2 * MAX_SNAPSHOT_BYTES);
    program.submit(program.queue(GPU), idle);
    program.wait();
    const { bytes, facts } = taken(program);
    expect([bytes.length, facts.isUnwritten]).toEqual([MAX_SNAPSHOT_BYTES, true]);
    const fault = (change) => snapshotFault(program.trace(), wanted, { ...facts, ...change });
    expect(fault({})).toBeUndefined();
    expect(fault({ allocationSize: 4 })).toMatch(/another size/);
    expect(fault({ allocationSize: undefined })).toMatch(/no longer live/);
    expect(fault({ commandLocation: { file: 'a.cpp', line: 1 } })).toMatch(/another line/);
  });
});
