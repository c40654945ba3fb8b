/** The phrases that findings share. */
import type { DiagnosticNote, SourceLocation } from '../diagnostic.ts';
import type { LaunchShape } from '../runtime/launch-checks.ts';
import type { Command } from '../runtime/schedule/command.ts';
import type { Memory } from './memories.ts';

/** One side of a finding. The host's has no command. */
export interface Party {
  readonly command?: Command;
  readonly location?: SourceLocation;
  /** A `Use`. */
  readonly use: number;
}

const VERBS = ['reads', 'atomically reads', 'atomically updates', 'writes', 'frees'];

export function verbOf({ use }: Party): string {
  return VERBS[use] ?? 'uses';
}

export function nameOf({ command }: Party): string {
  if (!command) return 'the host';
  const { id, work } = command;
  const step = work.kind === 'device' ? work.steps[0]?.kind : undefined;
  return `the ${step === 'launch' ? 'kernel' : (step ?? 'host task')} of command ${id}`;
}

const MEMORY_NAMES: Record<Memory['kind'], string> = {
  device: 'device USM',
  shared: 'shared USM',
  host: 'host USM',
  buffer: 'a buffer',
  internal: "the kernel's own memory",
  'local-accessor': 'a local accessor',
  'local-variable': "a work-group's variable",
};

export function describeMemory({ kind }: Memory): string {
  return MEMORY_NAMES[kind];
}

function unitOf({ elementBytes, allocation, kind }: Memory): string {
  return elementBytes > 1 || kind === 'local-accessor' || (allocation?.elements?.type ?? 'void') !== 'void'
    ? 'element'
    : 'byte';
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : noun.endsWith('ch') ? 'es' : 's'}`;
}

export function sizeOf(memory: Memory): string {
  return counted(Math.floor(memory.size / memory.elementBytes), unitOf(memory));
}

export function describePlace(memory: Memory, offset: number): string {
  return `${unitOf(memory)} ${Math.floor(offset / memory.elementBytes)} of ${describeMemory(memory)}`;
}

export function originNote(memory: Memory | undefined): DiagnosticNote[] {
  if (!memory?.location) return [];
  const { allocation, location } = memory;
  const type = allocation?.elements?.type ?? 'void';
  const size = type === 'void' ? sizeOf(memory) : `${sizeOf(memory)} of type ${type}`;
  const name = allocation ? `allocation ${allocation.id}, ${describeMemory(memory)}` : 'the local memory';
  return [{ message: `${name} with ${size}${allocation ? ',' : ''} was made here`, location }];
}

export function submissionNote(party: Party): DiagnosticNote[] {
  const location = party.command?.location;
  return location && !isSameLine(location, party.location)
    ? [{ message: `${nameOf(party)} was submitted here`, location }]
    : [];
}

export function fixNote(advice: string): DiagnosticNote {
  return { message: `the usual fix: ${advice}` };
}

function isSameLine(first: SourceLocation, second: SourceLocation | undefined): boolean {
  return first.line === second?.line && first.file === second.file;
}

/** Those that are known, each once. */
export function placesOf(...locations: (SourceLocation | undefined)[]): SourceLocation[] {
  const known = locations.filter((location) => location !== undefined);
  return known.filter((location, index) => !known.slice(0, index).some((earlier) => isSameLine(location, earlier)));
}

/** In SYCL's order, from the linear ids of a group and of a work-item within it. */
export function globalIdOf({ dimensions, globalSize, localSize }: LaunchShape, group: number, item: number): number[] {
  const size = localSize ?? globalSize;
  const groups = globalSize.map((global, axis) => global / (size[axis] ?? 1));
  const [groupId, localId] = [coordinatesOf(group, groups), coordinatesOf(item, size)];
  const id = size.map((length, axis) => (groupId[axis] ?? 0) * length + (localId[axis] ?? 0));
  return id.slice(0, dimensions).reverse();
}

function coordinatesOf(linearId: number, sizes: readonly number[]): number[] {
  let rest = linearId;
  return sizes.map((size) => {
    const coordinate = rest % size;
    rest = Math.floor(rest / size);
    return coordinate;
  });
}

export function describeWorkItem(globalId: readonly number[]): string {
  return `work-item ${globalId.length === 1 ? globalId.join() : `(${globalId.join(', ')})`}`;
}
