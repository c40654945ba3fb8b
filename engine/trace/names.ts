/** What the parts of a trace are called, in the page and in its exports alike. */
import type { SourceLocation } from '../diagnostic.ts';
import { present } from '../expect.ts';
import { kernelLabel } from '../inspect/kernel-label.ts';
import { displayName } from '../runtime/listing.ts';
import type { Transfer } from '../runtime/observers.ts';
import type { Timing } from '../runtime/schedule/timing.ts';
import type { CommandKind, TracedQueue } from './records.ts';
import type { Entry, Trace, TracedAllocation, TracedCommand, TracedEdge } from './trace.ts';

const KIND_NAMES: Record<CommandKind, string> = {
  kernel: 'kernel',
  copy: 'copy',
  fill: 'fill',
  barrier: 'barrier',
  empty: 'empty command',
  'host-task': 'host task',
  'update-host': 'update_host',
  'host-accessor': 'host accessor',
  'write-back': 'write-back',
  'initial-contents': 'first contents',
};

export const TIMING_NOTES: Record<Timing | 'failed' | 'unfinished', string> = {
  measured: 'measured',
  duration: 'measured by the device; its start follows from its place in its batch',
  share: "a share of its batch's time, not measured by itself",
  failed: 'its batch failed, so its results were dropped',
  unfinished: 'not seen to end, and drawn from its submission',
};

export function placeName({ file, line }: SourceLocation): string {
  return `${file}:${line}`;
}

export function allocationKind({ kind }: TracedAllocation): string {
  return kind === 'buffer' ? kind : `${kind} USM`;
}

export function allocationName({ allocations }: Trace, id: number): string {
  const allocation = present(allocations.get(id), 'an allocation of the trace');
  return allocation.variable ?? `${allocationKind(allocation)} ${id}`;
}

export function deviceName({ devices }: Trace, index: number): string {
  const device = present(devices.get(index), 'a device of the trace');
  return `${device.backend}: ${displayName(device)}`;
}

export function queueName({ id, inOrder }: TracedQueue): string {
  return `queue ${id}${inOrder ? ', in order' : ''}`;
}

/** Without its number. */
export function titleOf(trace: Trace, entry: Entry): string {
  if (entry.kind === 'wait') return `wait for ${entry.queue ? `queue ${entry.queue.id}` : 'an event'}`;
  const { kind, launch, uses } = entry;
  if (launch) return kernelLabel(launch);
  if (kind === 'copy') return `copy ${endOfCopy(trace, entry, false)} → ${endOfCopy(trace, entry, true)}`;
  const [only] = uses;
  return only && kind !== 'host-task' && kind !== 'empty'
    ? `${KIND_NAMES[kind]} ${allocationName(trace, only.allocation)}`
    : KIND_NAMES[kind];
}

export function numberedTitle(trace: Trace, entry: Entry): string {
  return entry.kind === 'wait' ? titleOf(trace, entry) : `#${entry.id} ${titleOf(trace, entry)}`;
}

function endOfCopy(trace: Trace, { uses }: TracedCommand, isDestination: boolean): string {
  const use = uses.find(({ writes }) => writes === isDestination);
  return use ? allocationName(trace, use.allocation) : 'host';
}

export function transferName(trace: Trace, { allocation, direction }: Transfer): string {
  return `${allocationName(trace, allocation)} to ${direction === 'to-device' ? 'device' : 'host'}`;
}

export function reasonName(trace: Trace, reason: TracedEdge['reason']): string {
  switch (reason.kind) {
    case 'accessor':
      return `accessor ${allocationName(trace, reason.allocation)}`;
    case 'in-order':
      return 'in-order queue';
    case 'host-order':
      return 'the host waited first';
    default:
      return reason.kind;
  }
}

export function reasonInFull(trace: Trace, reason: TracedEdge['reason']): string {
  return reasonName(trace, reason) + (reason.kind === 'accessor' ? `, ${reason.hazard.replaceAll('-', ' ')}` : '');
}
