import { present } from '../../expect.ts';
import { orderingOnFailure } from '../../ir/analysis/accesses.ts';
import type { AddressSpace } from '../../ir/analysis/pointer-origins.ts';
import type { AtomicOperation, AtomicOrdering, Instruction, Value } from '../../ir/ir.ts';
import { constant, i32 } from '../../ir/values.ts';
import { I32, I64, I8, sizeOf, type Type } from '../../ir/types.ts';
import type { AccessParts, MemoryAccess } from '../opencl/prepare.ts';
import type { CodeWriter } from './code-writer.ts';
import { Enumerations, Scope, Semantics, type Opcode } from './grammar.ts';
import type { Id, Storage } from './module-writer.ts';

export type Region = AddressSpace | 'launch';

/** A pointer to a region's first byte. */
export interface Base {
  readonly id: Id;
  readonly storage: Storage;
}

const ATOMICS: Partial<Record<AtomicOperation, Opcode>> = {
  xchg: 'AtomicExchange',
  add: 'AtomicIAdd',
  sub: 'AtomicISub',
  and: 'AtomicAnd',
  or: 'AtomicOr',
  xor: 'AtomicXor',
  min: 'AtomicSMin',
  max: 'AtomicSMax',
  umin: 'AtomicUMin',
  umax: 'AtomicUMax',
};

const ORDERS: Record<AtomicOrdering, number> = {
  unordered: Semantics.Relaxed,
  monotonic: Semantics.Relaxed,
  acquire: Semantics.Acquire,
  release: Semantics.Release,
  acq_rel: Semantics.AcquireRelease,
  seq_cst: Semantics.SequentiallyConsistent,
};

export function semanticsOf(ordering: AtomicOrdering): number {
  const order = ORDERS[ordering];
  return order === Semantics.Relaxed ? order : order | Semantics.WorkgroupMemory | Semantics.CrossWorkgroupMemory;
}

/** Loads, stores and atomics. */
export class MemoryWriter {
  private readonly bases = new Map<Region, Base>();

  constructor(private readonly out: CodeWriter) {}

  setBase(region: Region, base: Base): void {
    this.bases.set(region, base);
  }

  baseOf(region: Region): Base {
    return present(this.bases.get(region), `the base of ${region} memory`);
  }

  readLaunchBlock(call: Instruction, offset: number): void {
    this.out.define(call, 'Load', this.address('launch', i32(offset), I32), Enumerations.MemoryAccess.Aligned, 4);
  }

  write(access: MemoryAccess, parts: AccessParts): void {
    const { out } = this;
    const { space, offset, values, type, ordering, isVolatile } = parts;
    const pointer = this.address(space, offset, type);
    if (ordering) return this.writeAtomic(access, pointer, parts, ordering);
    const manner = [Enumerations.MemoryAccess[isVolatile ? 'Volatile|Aligned' : 'Aligned'], sizeOf(type)];
    if (access.op === 'load') out.define(access, 'Load', pointer, ...manner);
    else out.emit('Store', pointer, ...values.map(out.idOf), ...manner);
  }

  private writeAtomic(access: MemoryAccess, pointer: Id, parts: AccessParts, ordering: AtomicOrdering): void {
    const { out } = this;
    const { module } = out;
    if (parts.type === I64) module.require('Int64Atomics');
    const scope = module.word(parts.space === 'local' ? Scope.Workgroup : Scope.Device);
    const target = [pointer, scope, module.word(semanticsOf(ordering))];
    const values = parts.values.map(out.idOf);
    switch (access.op) {
      case 'store':
        return out.emit('AtomicStore', ...target, ...values);
      case 'cmpxchg': {
        const onFailure = module.word(semanticsOf(orderingOnFailure(ordering)));
        return out.define(access, 'AtomicCompareExchange', ...target, onFailure, ...values.reverse());
      }
      case 'atomicrmw':
        return out.define(
          access,
          present(ATOMICS[access.operation], `SPIR-V for the atomic ${access.operation}`),
          ...target,
          ...values,
        );
      case 'load':
        return out.define(access, 'AtomicLoad', ...target);
    }
  }

  private address(region: Region, offset: Value, type: Type): Id {
    const { out } = this;
    const { module } = out;
    const { id, storage } = this.baseOf(region);
    // An index counts as signed, and the heap may be larger than 2 GiB.
    const index =
      offset.kind === 'constant'
        ? module.constant(constant(I64, offset.bits))
        : out.compute('UConvert', module.type(I64), out.idOf(offset));
    const byte = out.compute('InBoundsPtrAccessChain', module.pointerType(storage, module.type(I8)), id, index);
    return type === I8 ? byte : out.compute('Bitcast', module.pointerType(storage, module.type(type)), byte);
  }
}
