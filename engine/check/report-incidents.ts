/** Puts the library's reports into words. */
import type { DiagnosticNote, SourceLocation } from '../diagnostic.ts';
import { present } from '../expect.ts';
import type { LaunchShape } from '../runtime/launch-checks.ts';
import { ARRAY_DIMENSION, Use } from './abi.ts';
import type { Incident } from './findings.ts';
import { afterFree, idsOf, unordered } from './incidents.ts';
import type { Problem, Report } from './library.ts';
import type { Tracked } from './memories.ts';
import {
  counted,
  describeMemory,
  describePlace,
  describeWorkItem,
  fixNote,
  globalIdOf,
  nameOf,
  originNote,
  placesOf,
  sizeOf,
  verbOf,
  type Party,
} from './wording.ts';

/** A report, with its numbers looked up. */
export interface Scene {
  readonly report: Report;
  readonly party: Party;
  readonly other: Party;
  readonly memory?: Tracked;
  readonly usedAt?: SourceLocation;
  /** Present in a kernel. */
  readonly launch?: {
    readonly shape: LaunchShape;
    readonly location?: SourceLocation;
    readonly reach: readonly Tracked[];
  };
}

interface Words extends Partial<Pick<Incident, 'severity' | 'locations' | 'inventsValue'>> {
  readonly kind: string;
  readonly message: string;
  readonly notes?: readonly DiagnosticNote[];
  readonly fix: string;
}

interface Cast {
  /** Who did it, and with whom. */
  readonly who: string;
  readonly whom: string;
  /** Who did what. */
  readonly act: string;
}

export function incidentOf(scene: Scene): Incident {
  const { report, party, other, memory, launch } = scene;
  const idOf = (group: number, item: number): number[] | undefined =>
    launch && item >= 0 ? globalIdOf(launch.shape, group, item) : undefined;
  const ids = [idOf(report.group, report.item), idOf(report.otherGroup, report.otherItem)];
  const workItems = ids.flatMap((globalId) => (globalId ? { command: present(party.command).id, globalId } : []));
  const who = ids[0] ? describeWorkItem(ids[0]) : nameOf(party);
  const whom = ids[1] ? describeWorkItem(ids[1]) : 'a work-item of another sub-group';

  if (report.problem === 'unordered')
    return { ...unordered(party, other, describePlace(present(memory), report.offset), memory), workItems };
  if (report.problem === 'freed') return { ...afterFree(party, who, present(memory)), workItems };
  const { fix, notes = [], ...words } = WORDS[report.problem](scene, { who, whom, act: `${who} ${verbOf(party)}` });
  const skipsWrites = ['out-of-bounds', 'barrier-divergence', 'device-access-to-host-memory'].includes(words.kind);
  return {
    severity: 'error',
    locations: placesOf(party.location),
    ...words,
    notes: [...notes, ...originNote(memory), fixNote(fix)],
    commands: idsOf(party),
    workItems,
    memory,
    spoils: skipsWrites ? launch?.reach : undefined,
  };
}

function outOfBounds({ party, launch }: Scene, message: string): Words {
  const fix = launch
    ? 'compare the index with the size first; check the first and last work-items, and a range that was rounded up'
    : 'the last valid index is one less than the size';
  return { kind: 'out-of-bounds', message, inventsValue: party.use !== Use.write, fix };
}

const WORDS: Record<Exclude<Problem, 'unordered' | 'freed'>, (scene: Scene, cast: Cast) => Words> = {
  'outside-region'(scene, { act }) {
    const { offset, extent } = scene.report;
    const memory = present(scene.memory);
    const outside = offset >= 0 && offset < memory.size ? offset + extent - 1 : offset;
    return outOfBounds(scene, `${act} ${describePlace(memory, outside)} that has ${sizeOf(memory)}`);
  },
  'outside-index'(scene, { act }) {
    const { offset, extent, dimension } = scene.report;
    const holder =
      dimension === ARRAY_DIMENSION
        ? `an array of ${counted(extent, 'element')}`
        : `an accessor whose range ${dimension > 0 ? `in dimension ${dimension - 1} ` : ''}is ${extent}`;
    return outOfBounds(scene, `${act} index ${offset} of ${holder}`);
  },
  'outside-variable': (scene, { act }) =>
    outOfBounds(
      scene,
      `${act} byte ${scene.report.offset} of a private variable that has ${counted(scene.report.extent, 'byte')}`,
    ),
  'invalid-pointer': (scene, { act }) => ({
    ...outOfBounds(
      scene,
      `${act} address 0x${scene.report.offset.toString(16)}, through a pointer that is null or invalid`,
    ),
    fix: 'see that the pointer was set before the kernel captured it, and that its allocation succeeded',
  }),
  race({ report, party, other, memory, launch }, { act, whom }) {
    const isOneGroup = launch?.shape.localSize !== undefined && report.group === report.otherGroup;
    const areAtomic = [party, other].every(({ use }) => use === Use.atomicRead || use === Use.atomicWrite);
    const between = areAtomic
      ? 'and the memory scope does not reach from one to the other'
      : isOneGroup
        ? 'with no barrier in between'
        : `and nothing orders the two${launch?.shape.localSize ? ', which are in different work-groups' : ''}`;
    const remedy = isOneGroup
      ? 'put a group_barrier between the two'
      : 'give each work-item its own element, or split the kernel in two';
    return {
      kind: 'data-race',
      message: `data race: ${act} ${describePlace(present(memory), report.offset)}, ${whom} ${verbOf(other)} it, ${between}`,
      locations: placesOf(party.location, other.location),
      notes: [{ message: `${whom} ${verbOf(other)} it here`, location: other.location }],
      fix: areAtomic
        ? 'use memory_scope::device'
        : `${remedy}; for a shared total, use sycl::atomic_ref or sycl::reduction`,
    };
  },
  divergence({ report, party, other }, { who, whom }) {
    const group = report.dimension === 1 ? 'sub-group' : 'work-group';
    const fate = report.otherSite === 0 ? 'has returned from the kernel' : 'waits at a different one';
    return {
      kind: 'barrier-divergence',
      message: `only ${report.offset} of a ${group}'s ${report.extent} work-items reach this barrier or group call: ${who} waits here, and ${whom} ${fate}`,
      locations: placesOf(party.location, report.otherSite === 0 ? undefined : other.location),
      notes: report.otherSite === 0 ? [] : [{ message: `${whom} waits here`, location: other.location }],
      fix: `let every work-item of the ${group} make the same calls: keep them out of branches, early returns and loops that differ`,
    };
  },
  'undefined-read'({ report, party, other, memory, usedAt, launch }, { who }) {
    const copiedAt = report.otherSite === 0 ? undefined : other.location;
    const isElsewhere = placesOf(party.location, usedAt).length > 1;
    // Only the kernel that ends a reduction has no line of its own.
    const isReduction = report.site === 0;
    return {
      kind: 'uninitialized-read',
      message: `${isReduction ? 'the reduction' : who} reads ${describePlace(present(memory), report.offset)}, which nothing has written`,
      locations: placesOf(party.location, isReduction ? launch?.location : usedAt, copiedAt, memory?.location),
      notes: [
        ...(isElsewhere && !isReduction ? [{ message: 'the value is used here', location: usedAt }] : []),
        ...(copiedAt ? [{ message: 'undefined bytes were copied there from here', location: copiedAt }] : []),
      ],
      inventsValue: true,
      fix: isReduction
        ? 'give the variable its starting value first, or pass property::reduction::initialize_to_identity'
        : memory?.allocation
          ? 'fill it, or copy into it, first: new memory does not start as zeros, and no_init discards what a buffer held'
          : 'have the work-group write it, and then call group_barrier: local memory does not start as zeros',
    };
  },
  'device-memory': ({ report, memory }, { act }) => ({
    kind: 'host-access-to-device-memory',
    message: `${act} ${describePlace(present(memory), report.offset)}, which only the device can reach`,
    fix: `copy ${describeMemory(present(memory))} with queue::memcpy, or allocate it with sycl::malloc_shared`,
  }),
  'host-memory': ({ report }, { act }) => ({
    kind: 'device-access-to-host-memory',
    message: `${act} ordinary host memory (0x${report.offset.toString(16)}), which a device cannot reach`,
    fix:
      'keep the data in a buffer or in USM, and capture by value. In a member function [=] captures `this`, ' +
      'not the members: copy those to local variables first',
  }),
  lane: ({ report }, { who }) => ({
    severity: 'warning',
    kind: 'lane-out-of-range',
    message: `${who} asks for the value of lane ${report.offset} in a group of ${report.extent}, and gets an unspecified one`,
    fix: 'keep the lane below get_local_linear_range(): sub-group sizes differ, and the last sub-group may be short',
  }),
};
