/** Turns the addresses in a command into the allocations that it can touch, and refuses those that it must not. */
import type { KernelInfo } from '../../ir/kernel.ts';
import type { Device, Span } from '../device.ts';
import { fatalAt } from '../fatal.ts';
import { displayName } from '../listing.ts';
import { wholeOf } from '../memory/allocations.ts';
import { endOf } from '../memory/arena.ts';
import { SyclError } from '../sycl-error.ts';
import type { MemorySystem } from './batch.ts';
import type { Endpoint, MemoryAccess } from './command.ts';
import type { Temporary } from './temporaries.ts';

export interface KernelReach {
  readonly reach: MemoryAccess[];
  readonly reachesAllUsm: boolean;
}

/** What a command was given besides USM. */
export interface CommandMemory {
  readonly accesses: readonly MemoryAccess[];
  readonly temporaries: readonly Temporary[];
}

export function reachOfKernel(
  kernel: KernelInfo,
  block: Uint8Array,
  command: CommandMemory,
  device: Device,
  { allocations }: MemorySystem,
): KernelReach {
  const reach: MemoryAccess[] = [];
  let reachesAllUsm = kernel.memoryUse.followsPointers;

  for (const { offset, writes } of kernel.memoryUse.pointers) {
    const address = wordAt(block, offset);
    const allocation = allocations.find(address);
    if (allocation?.kind === 'buffer') {
      const before = reach.length;
      for (const { region } of command.accesses) if (region.allocation === allocation) reach.push({ region, writes });
      if (reach.length === before) throw strayAccessor(kernel);
    } else if (allocation) {
      reach.push({ region: wholeOf(allocation), writes });
    } else if (allocations.arena.contains(address)) {
      // It lies between allocations, as an end pointer does, so which one it leads to is not known.
      reachesAllUsm = true;
    } else if (address !== 0 && !device.sharesHostMemory) {
      throw fatalAt(
        'device-access-to-host-memory',
        `this kernel uses a pointer to ordinary host memory (0x${address.toString(16)}), which ` +
          `${displayName(device.description)} cannot reach. Capture by value, and keep the data in a buffer or in ` +
          'memory from sycl::malloc_shared, malloc_host or malloc_device. In a member function [=] captures `this`, ' +
          'not the members: copy those to local variables first',
        kernel.location,
      );
    }
  }
  if (!reachesAllUsm) return { reach, reachesAllUsm };

  // Another device's USM is reachable only through the arguments, where any word may be a pointer.
  const given = new Set(command.temporaries.map(({ allocation }) => allocation));
  for (let offset = 0; offset + 4 <= block.length; offset += 4) {
    const allocation = allocations.find(wordAt(block, offset));
    if (allocation?.kind === 'device') given.add(allocation);
  }
  const wholes = [...given].map((allocation) => ({ region: wholeOf(allocation), writes: true }));
  return { reach: [...reach, ...command.accesses, ...wholes], reachesAllUsm };
}

function wordAt(bytes: Uint8Array, at: number): number {
  return (
    ((bytes[at] ?? 0) | ((bytes[at + 1] ?? 0) << 8) | ((bytes[at + 2] ?? 0) << 16) | ((bytes[at + 3] ?? 0) << 24)) >>> 0
  );
}

function strayAccessor(kernel: KernelInfo): SyclError {
  return new SyclError(
    'kernel_argument',
    `kernel ${kernel.name} uses an accessor that does not belong to its command group: pass the handler to the ` +
      "accessor's constructor, or call handler::require on a placeholder",
  );
}

/** `operation` names the copy or fill for a message. */
export function endpointOf(
  span: Span,
  operation: string,
  command: CommandMemory,
  { allocations, view }: MemorySystem,
): Endpoint {
  const refuse = (reason: string): SyclError =>
    new SyclError('invalid', `${operation} of ${span.size} bytes ${reason}`);
  const { address, size } = span;
  if (address === 0) throw refuse('was given a null pointer');
  const allocation = allocations.find(address);
  if (!allocation) {
    if (allocations.arena.contains(address)) throw refuse('was given a pointer outside any live allocation');
    if (endOf(span) > view.size) throw refuse("runs past the end of the program's memory");
    return span;
  }
  if (endOf(span) > endOf(allocation)) {
    throw refuse(`runs ${endOf(span) - endOf(allocation)} bytes past the end of an allocation of ${allocation.size}`);
  }
  // A pointer into a buffer that the command has no accessor for came from a host accessor, and is host memory.
  const isHostPointer =
    allocation.kind === 'buffer' && !command.accesses.some(({ region }) => region.allocation === allocation);
  return isHostPointer ? span : { address, size, region: { allocation, address, size } };
}
