/** The findings about commands and the host. `report-incidents.ts` has those that come from the library's reports. */
import { Use } from './abi.ts';
import type { Incident } from './findings.ts';
import type { Tracked } from './memories.ts';
import {
  counted,
  describeMemory,
  fixNote,
  nameOf,
  originNote,
  placesOf,
  submissionNote,
  verbOf,
  type Party,
} from './wording.ts';

export function idsOf(...parties: readonly Party[]): number[] {
  return parties.flatMap(({ command }) => command?.id ?? []).sort((first, second) => first - second);
}

/** `what` names the memory that both touch. */
export function unordered(later: Party, earlier: Party, what: string, memory?: Tracked): Incident {
  const [first, second] = earlier.command ? [later, earlier] : [earlier, later];
  const notes = [
    { message: `${nameOf(second)} ${verbOf(second)} it here`, location: second.location },
    ...submissionNote(first),
    ...submissionNote(second),
    ...originNote(memory),
  ];
  // A copy has no line but those of its command group.
  const submissions = [first, second].map(({ command }) => (isTransfer(command) ? command?.location : undefined));
  const locations = placesOf(first.location, second.location, ...submissions);
  const common = { severity: 'error', locations, commands: idsOf(first, second), workItems: [], memory } as const;
  if (first.use === Use.free) {
    return {
      ...common,
      kind: 'use-after-free',
      message: `${nameOf(first)} frees memory that ${nameOf(second)} may still be using`,
      notes: [...notes, fixNote('wait for the command before sycl::free, which need not wait by itself')],
    };
  }
  const clash = `${nameOf(first)} ${verbOf(first)} ${what}`;
  if (!first.command) {
    return {
      ...common,
      kind: 'missing-wait',
      message: `${clash} without waiting for ${nameOf(second)}, which ${verbOf(second)} it`,
      notes: [...notes, fixNote("call wait() on the command's event, or on its queue, first")],
    };
  }
  return {
    ...common,
    kind: 'missing-dependency',
    message: `${clash}, ${nameOf(second)} ${verbOf(second)} it, and nothing orders the two`,
    notes: [...notes, fixNote("pass the first command's event to the second (depends_on), or use an in-order queue")],
  };
}

function isTransfer(command: Party['command']): boolean {
  return command?.work.kind === 'device' && command.work.steps[0]?.kind !== 'launch';
}

export function liveBuffer(host: Party, user: Party, memory: Tracked | undefined): Incident {
  const danger = host.use === Use.read ? 'the results need not be there yet' : 'the buffer need never see the change';
  return {
    severity: 'error',
    kind: 'missing-wait',
    message: `${nameOf(host)} ${verbOf(host)} memory that a live buffer owns: ${danger}`,
    locations: placesOf(host.location, user.location),
    notes: [
      { message: `${nameOf(user)} ${verbOf(user)} the buffer here`, location: user.location },
      ...originNote(memory),
      fixNote('use a host_accessor, or let the buffer go out of scope first; waiting for the queue is not enough'),
    ],
    commands: idsOf(host, user),
    workItems: [],
    memory,
  };
}

export function afterFree(party: Party, subject: string, memory: Tracked): Incident {
  const location = memory.freed?.location;
  const isBuffer = memory.kind === 'buffer';
  const advice = isBuffer
    ? "keep no pointer into a buffer's memory beyond the life of its accessor"
    : party.use === Use.free
      ? 'free each allocation once'
      : 'free the memory after its last use';
  return {
    severity: 'error',
    kind: 'use-after-free',
    message: `${subject} ${verbOf(party)} ${describeMemory(memory)} that has been ${isBuffer ? 'destroyed' : 'freed'}`,
    locations: placesOf(party.location, location, isTransfer(party.command) ? party.command?.location : undefined),
    notes: [
      { message: `it was ${isBuffer ? 'destroyed' : 'freed'} here`, location },
      ...originNote(memory),
      fixNote(advice),
    ],
    commands: idsOf(party),
    workItems: [],
    memory,
  };
}

/** For a copy or a fill that has not been submitted yet. */
export function transferOverrun(
  party: Party,
  subject: string,
  offset: number,
  bytes: number,
  memory: Tracked,
): Incident {
  const span = offset === 0 ? counted(bytes, 'byte') : `${counted(bytes, 'byte')} from byte ${offset}`;
  return {
    severity: 'error',
    kind: 'out-of-bounds',
    message: `${subject} ${verbOf(party)} ${span} of ${describeMemory(memory)} that has ${memory.size}`,
    locations: placesOf(party.location),
    notes: [
      ...originNote(memory),
      fixNote('memcpy and memset count bytes, while copy, fill and malloc_device<T> count elements'),
    ],
    commands: [],
    workItems: [],
    memory,
  };
}

export function leak(memory: Tracked): Incident {
  return {
    severity: 'warning',
    kind: 'leak',
    message: `${describeMemory(memory)} of ${counted(memory.size, 'byte')} is never freed`,
    locations: placesOf(memory.location),
    notes: [fixNote('give it to sycl::free after its last use')],
    commands: [],
    workItems: [],
    memory,
  };
}
