import { present } from '../../expect.ts';
import { acquires, releases } from '../../ir/analysis/accesses.ts';
import type { AtomicOperation, Instruction, InstructionOf } from '../../ir/ir.ts';
import { operand, resultOf } from '../../ir/rewrite.ts';
import { bitWidth, type Type } from '../../ir/types.ts';
import type { ResolvedFunction } from '../native/address-spaces.ts';
import { takeAddresses, writeAddress, type Address } from './addresses.ts';
import { findVectorAccesses, type VectorAccess } from './vector-accesses.ts';
import { classOf, suffixOf, type PtxWriter } from './writer.ts';

const ATOMICS: Partial<Record<AtomicOperation, readonly [string, 'u' | 's' | 'b']>> = {
  xchg: ['exch', 'b'],
  add: ['add', 'u'],
  sub: ['add', 'u'],
  fadd: ['add', 'b'],
  fsub: ['add', 'b'],
  and: ['and', 'b'],
  or: ['or', 'b'],
  xor: ['xor', 'b'],
  max: ['max', 's'],
  min: ['min', 's'],
  umax: ['max', 'u'],
  umin: ['min', 'u'],
};

/** Loads, stores and atomics. Fences give them their order, which works on every architecture. */
export class MemoryWriter {
  private readonly addresses: ReadonlyMap<Instruction, Address>;
  private readonly vectors: ReadonlyMap<Instruction, VectorAccess>;

  constructor(
    private readonly out: PtxWriter,
    private readonly resolved: ResolvedFunction,
    private readonly argumentsSpace: 'param' | 'global',
  ) {
    this.addresses = takeAddresses(resolved.fn);
    this.vectors = findVectorAccesses(resolved, this.addresses);
  }

  write(access: InstructionOf<'load' | 'store' | 'atomicrmw' | 'cmpxchg'>): void {
    const { out } = this;
    const space = present(this.resolved.spaces.get(access), 'an address space');
    const stateSpace = { global: 'global', local: 'shared', private: 'local', arguments: this.argumentsSpace }[space];
    const vector = this.vectors.get(access);
    if (vector && vector.place !== access) return;
    const address = writeAddress(out, vector?.address ?? present(this.addresses.get(access)), space);
    if (vector) return this.vector(vector, stateSpace, address);

    const isShared = space === 'global' || space === 'local';
    const fence = space === 'global' ? 'membar.gl' : 'membar.cta';
    const volatile = isShared && (access.ordering || ('volatile' in access && access.volatile)) ? '.volatile' : '';

    if (isShared && releases(access)) out.emit(fence);
    if (access.op === 'load')
      out.emit(`ld${volatile}.${stateSpace}.${storedAs(resultOf(access).type)}`, out.value(resultOf(access)), address);
    else if (access.op === 'store')
      out.emit(
        `st${volatile}.${stateSpace}.${storedAs(operand(access, 0).type)}`,
        address,
        out.register(operand(access, 0)),
      );
    else this.atomic(access, stateSpace, address);
    if (isShared && acquires(access)) out.emit(fence);
  }

  private atomic(access: Instruction, stateSpace: string, address: string): void {
    const { out } = this;
    const result = resultOf(access);
    const values = access.operands.slice(1).map((value) => out.register(value));
    const bits = `b${bitWidth(result.type)}`;
    if (access.op !== 'atomicrmw')
      return out.emit(`atom.${stateSpace}.cas.${bits}`, out.value(result), address, ...values);
    const [opcode, sign] = present(ATOMICS[access.operation], `PTX for the atomic ${access.operation}`);
    const given = access.operation.endsWith('sub')
      ? [out.compute(classOf(result.type), `neg.${suffixOf(result.type, 's')}`, ...values)]
      : values;
    out.emit(
      `atom.${stateSpace}.${opcode}.${opcode === 'exch' ? bits : suffixOf(result.type, sign)}`,
      out.value(result),
      address,
      ...given,
    );
  }

  private vector({ type, lanes, place }: VectorAccess, stateSpace: string, address: string): void {
    const { out } = this;
    const registers = lanes.map((lane) =>
      lane ? out.register(lane.result ?? operand(lane, 0)) : out.temporary(classOf(type)),
    );
    const [form, list] = [`${stateSpace}.v${lanes.length}.${storedAs(type)}`, `{${registers.join(', ')}}`];
    if (place.op === 'load') out.emit(`ld.${form}`, list, address);
    else out.emit(`st.${form}`, address, list);
  }
}

function storedAs(type: Type): string {
  return `${type.kind === 'float' ? 'f' : 'u'}${bitWidth(type)}`;
}
