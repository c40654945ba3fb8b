/** Any legal schedule of a dependency graph gives the memory of a sequential run. */
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { CPU, FakeProgram, GPU, HOST, OTHER_GPU } from '../../../tests/support/fake-program.ts';
import { Goal, Patience } from '../imports/waiting.ts';

const CASES = Number(process.env.SCHEDULE_CASES ?? 500);
const SEED = Number(process.env.SCHEDULE_SEED ?? 1);
const SIZE = 8;
/** Starts and sizes: the whole, its halves, and a part across them. */
const PARTS = [
  [0, 8],
  [0, 4],
  [4, 4],
  [3, 3],
];
const MEMORIES = [
  { kind: 'buffer', userAddress: HOST },
  { kind: 'buffer' },
  ...[CPU, GPU, OTHER_GPU].map((device) => ({ kind: 'device', device })),
  // Its halves share a word.
  { kind: 'shared', offset: 2 },
  // Across two of the blocks that are compared.
  { kind: 'host', offset: 4092 },
  { kind: 'plain' },
];
const QUEUES = [CPU, GPU, OTHER_GPU].flatMap((device) => [false, true].map((inOrder) => ({ device, inOrder })));
const HOST_ACTIONS = ['read', 'write', 'hold', 'wait', 'poll'];
const ACTIONS = [
  'kernel',
  'kernel',
  'kernel',
  'chase',
  'copy',
  'copy',
  'fill',
  'fill',
  'task',
  'update',
  'barrier',
  ...HOST_ACTIONS,
];

/** A program that states only the dependencies that SYCL needs, beside a model that does everything at once. */
class ModelledProgram {
  private readonly program: FakeProgram;
  private readonly queues;
  private readonly memories;
  /** Of USM and plain memory. */
  private readonly uses = [];
  private held;
  private turn = 0;

  constructor(
    private readonly choices: number[],
    /** The higher, the less the devices do between two actions. */
    private readonly sloth: number,
    trace: boolean,
  ) {
    const prepare = (devices) => devices[CPU].takeDirectly(() => this.choose(2) === 0);
    this.program = new FakeProgram({ trace, prepare });
    this.program.work = () => this.stepSomeDevice();
    this.queues = QUEUES.map((each) => ({ ...each, id: this.program.queue(each.device, each), barrier: 0 }));
    this.memories = MEMORIES.map((memory, index) => this.create(memory, index));
  }

  perform({ action, queue: queueIndex, to: target, from: source, value }) {
    const queue = this.queues[queueIndex];
    const [to, from] = [this.partOf(target), this.partOf(source)];
    if (HOST_ACTIONS.includes(action)) this.onHost(action, queue, to, value);
    else if (action === 'barrier') queue.barrier = this.program.submit(queue.id, { barrier: true });
    else if (action === 'fill') this.fill(queue, to, value);
    else if (action === 'copy') this.copy(queue, to, from);
    else if (action === 'update') this.update(queue, to);
    else if (action === 'task') this.task(queue, to, value);
    else this.launch(queue, to, from, value, action === 'chase');
    for (let steps = this.choose(24) - this.sloth; steps > 0; steps--) this.stepSomeDevice();
  }

  expectModel() {
    this.release();
    const results = this.memories.map((_, memory) => {
      const [from, to] = [this.partOf([memory, 0]), HOST + 256 + memory * SIZE];
      this.submit(this.queues[this.choose(QUEUES.length)], [], [from], {
        copy: { to, from: from.address, size: SIZE },
      });
      return to;
    });
    this.program.wait();
    expect(this.program.devices.filter(({ isBusy }) => isBusy)).toEqual([]);
    const expected = this.memories.map(({ model }) => [...model]);
    expect(results.map((address) => [...this.program.bytes(address, SIZE)])).toEqual(expected);
    this.program.hostAccessor(this.memories[0].views[0], { inUserMemory: true });
    expect([...this.program.bytes(HOST, SIZE)]).toEqual(expected[0]);
  }

  private choose(count: number) {
    return this.choices[this.turn++ % this.choices.length] % count;
  }

  private stepSomeDevice() {
    const busy = this.program.devices.filter(({ isBusy }) => isBusy);
    if (busy.length > 0) busy[this.choose(busy.length)].step();
    return busy.length > 0;
  }

  private create({ kind, device = GPU, userAddress = 0, offset = 0 }, index) {
    const { program } = this;
    const whole = kind === 'buffer' ? program.buffer(SIZE, userAddress) : undefined;
    const views =
      whole && PARTS.map(([start, size]) => (size === SIZE ? whole : program.subBuffer(whole, start, size)));
    const address =
      whole?.address ?? (kind === 'plain' ? HOST + 64 : program.usm(kind, device, offset + SIZE) + offset);
    const model = Uint8Array.from({ length: SIZE }, (_, at) => 16 * index + at);
    const contents = userAddress || HOST + 128 + index * SIZE;
    program.bytes(contents, SIZE).set(model);
    if (!userAddress) {
      const copy = { to: address, from: contents, size: SIZE };
      program.submit(this.queues[index % QUEUES.length].id, { writes: whole ? [whole] : [], copy });
    }
    const links = program.usm('shared', GPU, 4 * PARTS.length);
    program.words(
      links,
      PARTS.map(([start]) => address + start),
    );
    program.wait();
    return { kind, device, userAddress, address, views, links, model };
  }

  private partOf([memoryIndex, part]) {
    const memory = this.memories[memoryIndex];
    const [start, size] = PARTS[part];
    const [address, link] = [memory.address + start, memory.links + 4 * part];
    return {
      memory,
      start,
      address,
      size,
      link,
      view: memory.views?.[part],
      model: memory.model.subarray(start, start + size),
    };
  }

  private launch(queue, to, from, salt, isThroughLink) {
    const canUse = ({ memory }) =>
      memory.kind !== 'plain' && (memory.kind !== 'device' || memory.device === queue.device);
    if (!canUse(to) || !canUse(from)) return;
    const count = Math.min(to.size, from.size);
    const [kernel, target] = isThroughLink && !to.view ? ['mixThrough', to.link] : ['mix', to.address];
    this.submit(queue, [to], [from], { kernel, args: [target, from.address, count, salt] });
    for (let at = 0; at < count; at++) to.model[at] = 3 * to.model[at] + 5 * from.model[at] + salt;
  }

  private copy(queue, to, from) {
    if (overlap(to, from)) return;
    const size = Math.min(to.size, from.size);
    this.submit(queue, [to], [from], { copy: { to: to.address, from: from.address, size } });
    to.model.set(from.model.slice(0, size));
  }

  private fill(queue, to, value) {
    this.submit(queue, [to], [], { fill: { to: to.address, size: to.size - 1, value } });
    to.model.fill(value, 0, -1);
  }

  private update(queue, part) {
    if (part.memory.userAddress) this.submit(queue, [], [part], { update: part.view });
  }

  private task(queue, to, value) {
    if (to.memory.kind === 'device') return;
    const expected = [...to.model];
    const task = () => {
      expect([...this.program.bytes(to.address, to.size)]).toEqual(expected);
      this.program.bytes(to.address, 1)[0] = value;
    };
    this.submit(queue, [to], [], { task });
    to.model[0] = value;
  }

  private onHost(action, queue, part, value) {
    const { program } = this;
    if (action === 'poll') return program.wait(Goal.everything, 0, Patience.none);
    this.release();
    if (action === 'wait') return program.wait(Goal.queueEmpty, queue.id);
    if (part.memory.kind === 'device') return;
    const writes = action !== 'read';
    const { userAddress } = part.memory;
    const accessor = part.view && program.hostAccessor(part.view, { writes, inUserMemory: userAddress !== 0 });
    for (const { command } of this.conflictsOf(part, writes)) program.wait(Goal.commandComplete, command);
    const bytes = () => program.bytes(userAddress ? userAddress + part.start : part.address, part.size);
    expect([...bytes()]).toEqual([...part.model]);
    if (writes) part.model[1] = value;
    this.held = () => {
      if (writes) bytes()[1] = value;
      if (accessor) program.imports.host_work_end(accessor);
    };
    // A live host accessor holds back the commands that follow, so its write may come after their submission.
    if (action !== 'hold' || !accessor) this.release();
  }

  private release() {
    this.held?.();
    this.held = undefined;
  }

  private conflictsOf(part, writes) {
    return this.uses.filter((use) => (writes || use.writes) && overlap(use.part, part));
  }

  private submit(queue, written, read, action) {
    const isImplied = (use) => use.queue === queue && (queue.inOrder || use.command < queue.barrier);
    const parts = [...written.map((part) => [part, true]), ...read.map((part) => [part, false])];
    const after = parts.flatMap(([part, writes]) => this.conflictsOf(part, writes)).filter((use) => !isImplied(use));
    const command = this.program.submit(queue.id, {
      after: after.map((use) => use.command),
      writes: written.flatMap(({ view }) => view ?? []),
      reads: read.flatMap(({ view }) => view ?? []),
      ...action,
    });
    for (const [part, writes] of parts) if (!part.view) this.uses.push({ part, writes, queue, command });
  }
}

function overlap(first, second) {
  return first.address < second.address + second.size && second.address < first.address + first.size;
}

const someOf = (items, minLength, maxLength) => fc.array(fc.constantFrom(...items), { minLength, maxLength });

/** Commands meet often only if each case keeps to a few memories, parts and actions. */
const steps = fc
  .tuple(someOf(MEMORIES.keys(), 1, 3), someOf(PARTS.keys(), 2, 5), someOf(ACTIONS, 2, 8))
  .chain(([memories, parts, actions]) => {
    const part = fc.tuple(fc.constantFrom(...memories), fc.constantFrom(...parts));
    const [action, queue] = [fc.constantFrom(...actions), fc.nat(QUEUES.length - 1)];
    return fc.array(fc.record({ action, queue, to: part, from: part, value: fc.nat(255) }), {
      maxLength: 25,
      size: 'max',
    });
  });

it('gives the memory of a sequential run, in whatever order the devices get on', () => {
  const choices = fc.array(fc.nat(23), { minLength: 1, maxLength: 50, size: 'max' });
  const property = fc.property(steps, choices, fc.nat(23), fc.boolean(), (steps, choices, sloth, trace) => {
    const program = new ModelledProgram(choices, sloth, trace);
    for (const step of steps) program.perform(step);
    program.expectModel();
  });
  fc.assert(property, { seed: SEED, numRuns: CASES });
}, 600_000);
