/** Imports for USM, buffers and host accessors. */
import { present } from '../../expect.ts';
import { displayName } from '../listing.ts';
import { wholeOf, type Allocation, type Elements, type UsmKind } from '../memory/allocations.ts';
import { ARENA, EVERYWHERE, USER_MEMORY } from '../memory/copies.ts';
import { HOST_USES } from '../schedule/command.ts';
import { SyclError } from '../sycl-error.ts';
import { readCallSite, type ImportContext } from './context.ts';

export interface MemoryImports {
  /** Gives 0 when there is no room, as `sycl::malloc` must, and warns. `element` is the address of an `element_type`. */
  usm_allocate(
    kind: number,
    device: number,
    context: number,
    bytes: number,
    alignment: number,
    element: number,
  ): number;
  usm_free(address: number): number;
  /** Stores the kind, device and context of the allocation that holds the address, if there is one. */
  usm_query(address: number, result: number): number;
  buffer_create(bytes: number, userAddress: number, element: number, dimensions: number, extent: number): number;
  sub_buffer_create(parent: number, offset: number, bytes: number): number;
  buffer_address(buffer: number): number;
  /** Gives the command after which the buffer is gone. */
  buffer_release(buffer: number, isSubBuffer: number): number;
  /** Gives a command, which runs until `host_work_end`. */
  host_access_begin(buffer: number, writes: number, inUserMemory: number, callSite: number, use: number): number;
}

/** In the order of `sycl::usm::alloc`. */
const USM_KINDS: readonly UsmKind[] = ['host', 'device', 'shared'];

export function memoryImports({ scheduler, devices, buffers, view, emit }: ImportContext): MemoryImports {
  const { allocations } = scheduler.system;
  let lastBuffer = 0;

  function readElement(address: number): Omit<Elements, 'shape'> {
    const [signature = 0, bytes = 1] = view.words(address, 2);
    return { type: /\[T = (.*)\]$/.exec(view.literal(signature))?.[1] ?? 'void', bytes };
  }

  function allocateUsm(
    kind: UsmKind,
    device: number,
    context: number,
    size: number,
    alignment: number,
    element: number,
  ): Allocation {
    const { description } = present(devices[device]);
    if (kind !== 'host' && size < 2 ** 32 && size > description.maxAllocationBytes) {
      const limit = `${displayName(description)} allows ${description.maxAllocationBytes} in one allocation`;
      throw new SyclError('memory_allocation', `${size} bytes were asked for, and ${limit}`);
    }
    const { type, bytes } = readElement(element);
    const elements = { type, bytes, shape: [size / bytes] };
    return allocations.allocate({ kind, size, alignment, elements, owner: { device, context } });
  }

  return {
    usm_allocate(kindIndex, device, context, bytes, alignment, element) {
      const kind = present(USM_KINDS[kindIndex]);
      try {
        return allocateUsm(kind, device, context, bytes, Math.max(alignment, 1), element).address;
      } catch (error) {
        if (!(error instanceof SyclError)) throw error;
        const message = `sycl::malloc_${kind} returns null: ${error.message}`;
        emit({
          kind: 'diagnostic',
          diagnostic: { severity: 'warning', kind: 'out-of-memory', message, locations: [] },
        });
        return 0;
      }
    },
    usm_free(address) {
      const allocation = allocations.find(address);
      if (!allocation?.owner || allocation.address !== address) {
        throw new SyclError('invalid', 'sycl::free was given a pointer that is not the start of a live USM allocation');
      }
      allocations.free(allocation);
      return 0;
    },
    usm_query(address, result) {
      const allocation = allocations.find(address);
      if (!allocation?.owner) return 0;
      const kind = USM_KINDS.findIndex((candidate) => candidate === allocation.kind);
      view.words(result, 3).set([kind, allocation.owner.device, allocation.owner.context]);
      return 1;
    },
    buffer_create(size, userAddress, element, dimensions, extent) {
      const elements = { ...readElement(element), shape: [...view.words(extent, dimensions)] };
      const places = userAddress ? USER_MEMORY : EVERYWHERE;
      buffers.set(++lastBuffer, wholeOf(allocations.allocate({ kind: 'buffer', size, userAddress, places, elements })));
      return lastBuffer;
    },
    sub_buffer_create(parent, offset, size) {
      const { allocation, address } = present(buffers.get(parent));
      buffers.set(++lastBuffer, { allocation, address: address + offset, size });
      return lastBuffer;
    },
    buffer_address: (buffer) => present(buffers.get(buffer)).address,
    buffer_release(buffer, isSubBuffer) {
      const region = present(buffers.get(buffer));
      buffers.delete(buffer);
      if (isSubBuffer) return 0;
      return scheduler.graph.add({
        id: scheduler.newCommandId(),
        location: scheduler.observers.here(),
        work: { kind: 'release' },
        accesses: [{ region, writes: true }],
        onComplete: () => allocations.free(region.allocation),
      }).id;
    },
    host_access_begin(buffer, writes, inUserMemory, callSite, use) {
      const place = inUserMemory ? USER_MEMORY : ARENA;
      return scheduler.graph.add({
        id: scheduler.newCommandId(),
        location:
          readCallSite(view, callSite) ??
          (HOST_USES[use] === 'accessor' ? scheduler.observers.hereAlways() : scheduler.observers.here()),
        work: { kind: 'host-accessor', place, use: present(HOST_USES[use]) },
        accesses: [{ region: present(buffers.get(buffer)), writes: writes !== 0 }],
      }).id;
    },
  };
}
