import { beforeAll, describe, expect, it } from 'vitest';
import { numberedTitle, reasonInFull } from '../engine/trace/names.ts';
import { DRIVERS, useAgent } from './support/agent.ts';
import { build, casesIn, DEVICES, run } from './support/programs.ts';
import { traceOf } from './support/traces.ts';

const { source } = casesIn('trace').find(({ name }) => name === 'pipeline.cpp');
const markOf = ({ location }) => /\/\/ (\w+)$/.exec(source.split('\n')[location.line - 1])?.[1];
const OUTPUT = '100\n2208 66\n4422\n';
let built;

beforeAll(async () => {
  built = await build(source);
});

async function traced(device, args = [], options = {}) {
  const result = await run(built, device, { trace: true, args: ['a.out', ...args] }, options);
  const trace = traceOf(result.events);
  return { ...result, trace, at: (mark) => trace.entries.find((entry) => markOf(entry) === mark) };
}

describe.each([...DEVICES, ...(DRIVERS.pocl ? ['opencl'] : [])])('on %s', (device) => {
  const options = device === 'opencl' ? useAgent(DRIVERS.pocl) : {};
  let first;
  beforeAll(async () => {
    first = await traced(device, [], options);
  });

  it('a trace has each edge with its reason, whether or not its first command had already ended', () => {
    const { trace, at, stdout } = first;
    const into = (entry) =>
      entry.edges.map(({ from, reason }) => `${markOf(trace.entries[from]) ?? ''}: ${reasonInFull(trace, reason)}`);
    expect(stdout).toBe(OUTPUT);
    expect(
      Object.fromEntries(
        ['ramp', 'twice', 'clear', 'look', 'fill', 'add', 'sum', 'copy', 'wait', 'step', 'task'].map((mark) => [
          mark,
          into(at(mark)),
        ]),
      ),
    ).toEqual({
      ramp: [],
      twice: ['ramp: accessor buffer 1, read after write'],
      clear: ['ramp: accessor buffer 1, write after write', 'twice: accessor buffer 1, write after read'],
      look: ['twice: accessor buffer 2, read after write'],
      fill: [': the host waited first'],
      add: ['fill: event'],
      sum: ['add: event'],
      copy: ['barrier: barrier'],
      wait: ['copy: awaited'],
      step: ['wait: the host waited first'],
      task: ['step: in-order queue'],
    });
    expect(into(at('barrier'))).toEqual(['clear: barrier', 'sum: barrier', 'groups: barrier']);
    expect(numberedTitle(trace, at('copy'))).toMatch(/^#\d+ copy device USM 3 → host$/);
  });

  it('allocations have their lines, types and shapes, and launches their index spaces', () => {
    const { trace, at } = first;
    expect([...trace.allocations.values()].map((each) => [markOf(each), each.kind, each.elements])).toEqual([
      ['grid', 'buffer', { type: 'float', bytes: 4, shape: [32, 48] }],
      [undefined, 'buffer', { type: 'float', bytes: 4, shape: [32, 48] }],
      ['helper', 'device', { type: 'int', bytes: 4, shape: [64] }],
      [undefined, 'shared', { type: 'int', bytes: 4, shape: [1] }],
      [undefined, 'host', { type: 'Particle', bytes: 12, shape: [4] }],
      ['allocator', 'shared', { type: 'sycl::vec<float, 4>', bytes: 16, shape: [8] }],
    ]);
    expect(at('ramp').launch.space).toEqual({ global: [32, 48], local: [8, 16] });
    expect(at('sum').launch.stated).toEqual({ global: [64] });
    expect(at('groups').launch.stated).toEqual({ global: [4, 8, 16], local: [2, 4, 8] });
  });

  it('implicit transfers have their sizes and directions, and no command starts before those that it follows end', () => {
    const { trace, at } = first;
    const moves = ({ transfers }) => transfers.map((each) => [each.allocation, each.direction, each.bytes]);
    expect(moves(at('ramp'))).toEqual([[1, 'to-device', 6144]]);
    expect(moves(at('twice'))).toEqual([[2, 'to-device', 6144]]);
    expect(moves(at('look'))).toEqual([[2, 'to-host', 6144]]);
    expect(moves(at('add'))).toEqual([]);
    const sharedMoves = [
      [4, 'to-device', 4],
      [4, 'to-host', 4],
    ];
    expect(moves(at('sum')).filter(([id]) => id === 4)).toEqual(device === 'native_cpu' ? [] : sharedMoves);
    for (const { period, edges, kind } of trace.commands.values()) {
      expect(period.ended, kind).toBeGreaterThanOrEqual(period.started);
      for (const { from, reason } of edges) {
        if (reason.kind !== 'host-order')
          expect(period.started).toBeGreaterThanOrEqual(trace.entries[from].period.ended);
      }
    }
    expect(at('ramp').period.timing === 'measured').toBe(device === 'native_cpu');
  });

  it('a snapshot has the memory as its command left it, and changes no result', async () => {
    const snapshot = async (command, allocation, offset = 0) => {
      const { events, stdout } = await run(
        built,
        device,
        { snapshot: { command: command.id, allocation, offset } },
        options,
      );
      expect(stdout).toBe(OUTPUT);
      expect(events.filter(({ kind }) => kind === 'trace')).toEqual([]);
      const [{ bytes, facts }] = events.filter(({ kind }) => kind === 'snapshot');
      return { facts, floats: new Float32Array(bytes.slice().buffer), ints: new Int32Array(bytes.slice().buffer) };
    };
    const { at, trace } = first;
    const ramp = await snapshot(at('ramp'), 1);
    expect([...ramp.floats]).toEqual(Array.from({ length: 32 * 48 }, (_, index) => index + 1));
    expect(ramp.facts).toEqual({ commandLocation: at('ramp').location, allocationSize: 6144, isUnwritten: false });
    expect([...(await snapshot(at('clear'), 1, 6136)).floats]).toEqual([-1, -1]);
    expect((await snapshot(at('fill'), 3)).ints[63]).toBe(3);
    expect((await snapshot(at('add'), 3)).ints[63]).toBe(66);
    expect([...(await snapshot(trace.commands.get(at('step').id + 1), 4)).ints]).toEqual([2210]);
    expect((await snapshot(at('fill'), 1)).facts.allocationSize).toBeUndefined();
  });
});

it('traces 10,000 kernels, naming their line and launch once', async () => {
  const { trace, events } = await traced('native_cpu', ['10000']);
  const steps = [...trace.commands.values()].filter((command) => markOf(command) === 'step');
  expect(steps.filter(({ period }) => period)).toHaveLength(10_000);
  expect(new Set(steps.map(({ launch }) => launch)).size).toBe(1);
  expect(JSON.stringify(events.flatMap(({ records }) => records ?? [])).length).toBeLessThan(120 * 10_000);
});

it.each([
  ['abort', 'crashed'],
  ['spin', 'stopped'],
])('keeps the trace of a program that ends in %s', async (how, ending) => {
  const stopWhen = (output) => how === 'spin' && output.includes('submitted');
  const result = await traced('native_cpu', ['3', how], { stopWhen });
  expect(result.ending).toBe(ending);
  expect(result.at('task').period).toBeDefined();
  expect(result.at('spin')).toMatchObject({ kind: 'kernel', launch: { name: expect.stringContaining('Spin') } });
  expect(result.at('spin').period).toBeUndefined();
});

it('gives repeated tiny kernels their own lines, lets one wait for the host, and reports a trap in another', async () => {
  const tiny = await build(casesIn('trace').find(({ name }) => name === 'tiny-kernels.cpp').source);
  const { stdout, diagnostics, launches, events } = await run(tiny, 'native_cpu', { trace: true });
  expect(stdout).toBe('2\n4\n6\n8\n');
  expect(diagnostics).toMatchObject([{ message: 'in a kernel: integer division by zero', locations: [{ line: 28 }] }]);
  expect(launches).toHaveLength(15);
  const commands = [...traceOf(events).commands.values()];
  expect(commands.map(({ location }) => location.line)).toEqual(Array(4).fill([12, 13, 18, 21, 28]).flat());
  expect(commands.filter(({ period }) => !period)).toEqual(commands.slice(-1));
});
