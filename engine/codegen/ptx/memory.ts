import { present } from '../../expect.ts';
import { accessesOf } from '../../ir/analysis/accesses.ts';
import type { AddressSpace } from '../../ir/analysis/pointer-origins.ts';
import type { AtomicOperation, Instruction, InstructionOf, Register, Value } from '../../ir/ir.ts';
import { definitionsOf, operand, resultOf } from '../../ir/rewrite.ts';
import { bitWidth, type Type } from '../../ir/types.ts';
import { signedValue } from '../../ir/values.ts';
import { WINDOW_START, type ResolvedFunction } from '../native/address-spaces.ts';
import { classOf, suffixOf, type PtxWriter } from './writer.ts';

/** Registers that a function's prologue fills: a pointer plus one of these is an address in that space. */
export const BASES = { global: '%heap', local: '%shared', private: '%frame', arguments: '%arguments' } as const;

export function baseOffset(space: Exclude<AddressSpace, 'global'>): number {
  return -WINDOW_START[space];
}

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
  private readonly definitions: Map<Register, Instruction>;

  constructor(
    private readonly out: PtxWriter,
    private readonly resolved: ResolvedFunction,
    private readonly argumentsSpace: 'param' | 'global',
  ) {
    this.definitions = definitionsOf(resolved.fn);
  }

  write(access: InstructionOf<'load' | 'store' | 'atomicrmw' | 'cmpxchg'>): void {
    const { out } = this;
    const space = present(this.resolved.spaces.get(access), 'an address space');
    const stateSpace = { global: 'global', local: 'shared', private: 'local', arguments: this.argumentsSpace }[space];
    const address = this.address(present(accessesOf(access)[0]).pointer, space);
    const isShared = space === 'global' || space === 'local';
    const ordering = (isShared && access.ordering) || 'unordered';
    const fence = space === 'global' ? 'membar.gl' : 'membar.cta';
    const volatile = isShared && (access.ordering || ('volatile' in access && access.volatile)) ? '.volatile' : '';

    if (/release|acq_rel|seq_cst/.test(ordering)) out.emit(fence);
    if (access.op === 'load')
      out.emit(`ld${volatile}.${stateSpace}.${storedAs(resultOf(access).type)}`, out.value(resultOf(access)), address);
    else if (access.op === 'store')
      out.emit(
        `st${volatile}.${stateSpace}.${storedAs(operand(access, 0).type)}`,
        address,
        out.register(operand(access, 0)),
      );
    else this.atomic(access, stateSpace, address);
    if (/acquire|acq_rel|seq_cst/.test(ordering)) out.emit(fence);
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

  private address(pointer: Value, space: AddressSpace): string {
    const { out } = this;
    const source = pointer.kind === 'register' ? this.definitions.get(pointer) : undefined;
    const step = source?.op === 'ptradd' && source.flags?.includes('inbounds') ? operand(source, 1) : undefined;
    // `inbounds` says that the sum does not wrap, so the constant can be added in 64 bits, by the access itself.
    const [start, offset] =
      source && step?.kind === 'constant' ? [operand(source, 0), signedValue(step)] : [pointer, 0n];
    const base = BASES[space];
    if (start.kind === 'constant' && space !== 'global') return `[${base}+${start.bits + offset}]`;
    const sum =
      space === 'local'
        ? out.compute('b32', 'add.s32', base, out.value(start))
        : out.compute('b64', 'add.s64', base, out.compute('b64', 'cvt.u64.u32', out.register(start)));
    return offset === 0n ? `[${sum}]` : `[${sum}+${offset}]`;
  }
}

function storedAs(type: Type): string {
  return `${type.kind === 'float' ? 'f' : 'u'}${bitWidth(type)}`;
}
