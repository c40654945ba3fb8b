/** The IR's pointers have 32 bits and a GPU's have 64. Accesses a constant apart share the work of widening one. */
import { present } from '../../expect.ts';
import { accessesOf, pointerIndexOf } from '../../ir/analysis/accesses.ts';
import type { AddressSpace } from '../../ir/analysis/pointer-origins.ts';
import type { Instruction, IrFunction, Register, Value } from '../../ir/ir.ts';
import { removeDeadCode } from '../../ir/passes/remove-dead-code.ts';
import { definitionsOf, instructionsOf } from '../../ir/rewrite.ts';
import { signedValue } from '../../ir/values.ts';
import { WINDOW_START } from '../native/address-spaces.ts';
import type { PtxWriter } from './writer.ts';

/** Registers that a function's prologue fills: a pointer plus one of these is an address in that space. */
export const BASES = { global: '%heap', local: '%shared', private: '%frame', arguments: '%arguments' } as const;

/** Holds `LaunchBlock.one`. ptxas makes one instruction of a widening product and a sum, and two of the sum alone. */
export const ONE = '%one';

export function baseOffset(space: Exclude<AddressSpace, 'global'>): number {
  return -WINDOW_START[space];
}

/** The terms, summed in 32 bits, and then the offset. */
export interface Address {
  readonly terms: readonly { readonly value: Value; readonly scale: bigint }[];
  readonly offset: bigint;
}

/** No memory is this near either end of the address space, so such an offset cannot be what makes a sum wrap. */
const LARGEST_OFFSET = 1n << 15n;
/** Each access spells its terms again, and ptxas shares them. */
const DEEPEST = 4;

/** By each load, store and atomic. The arithmetic that only their pointers needed is removed. */
export function takeAddresses(fn: IrFunction): Map<Instruction, Address> {
  const splitter = new Splitter(fn);
  const addresses = new Map(
    instructionsOf(fn).flatMap((access) =>
      accessesOf(access).map(({ pointer }) => [access, splitter.addressOf(pointer)]),
    ),
  );
  removeDeadCode(fn, new Set(), (instruction) => {
    const terms = addresses.get(instruction)?.terms.map(({ value }) => value);
    return terms ? instruction.operands.toSpliced(pointerIndexOf(instruction), 1, ...terms) : instruction.operands;
  });
  return addresses;
}

class Splitter {
  private readonly definitions: Map<Register, Instruction>;

  constructor(fn: IrFunction) {
    this.definitions = definitionsOf(fn);
  }

  addressOf(pointer: Value): Address {
    const address = this.split(pointer, 1n, 0);
    const isNear = address.offset < LARGEST_OFFSET && address.offset > -LARGEST_OFFSET;
    return isNear ? address : { terms: [{ value: pointer, scale: 1n }], offset: 0n };
  }

  private split(value: Value, scale: bigint, depth: number): Address {
    const whole = { terms: [{ value, scale }], offset: 0n };
    const definition = value.kind === 'register' && depth < DEEPEST ? this.definitions.get(value) : undefined;
    const { op, flags, operands: [left, right] = [] } = definition ?? {};
    if (!left || !right) return whole;
    const constant = right.kind === 'constant' ? signedValue(right) : undefined;

    let parts: Address[] = [whole];
    if (op === 'ptradd' || op === 'add' || (op === 'or' && flags?.includes('disjoint'))) {
      const second =
        constant === undefined ? this.split(right, scale, depth + 1) : { terms: [], offset: constant * scale };
      parts = [this.split(left, scale, depth + 1), second];
    } else if (constant !== undefined && (op === 'mul' || op === 'shl')) {
      parts = [this.split(left, scale * (op === 'mul' ? constant : 1n << (constant & 31n)), depth + 1)];
    }
    const offset = BigInt.asIntN(
      32,
      parts.reduce((sum, part) => sum + part.offset, 0n),
    );
    // To open a value is worth its cost only if a constant comes out.
    return offset === 0n && depth > 0 ? whole : { terms: parts.flatMap(({ terms }) => terms), offset };
  }
}

/** Gives the operand of a load or a store. */
export function writeAddress(out: PtxWriter, { terms, offset }: Address, space: AddressSpace): string {
  const base = BASES[space];
  const at = (start: string, distance: bigint): string => (distance === 0n ? `[${start}]` : `[${start}+${distance}]`);
  const [first, ...others] = terms;
  if (first?.value.kind === 'constant' && first.scale === 1n && others.length === 0 && space !== 'global')
    return at(base, first.value.bits + offset);

  let sum: string | undefined = space === 'local' ? base : undefined;
  for (const { value, scale } of terms) {
    const term = out.register(value);
    if (scale !== 1n) sum = out.compute('b32', 'mad.lo.s32', term, BigInt.asIntN(32, scale), sum ?? 0);
    else sum = sum === undefined ? term : out.compute('b32', 'add.s32', sum, term);
  }
  const pointer = present(sum, 'a term of an address');
  if (space === 'local') return at(pointer, offset);
  const wide =
    space === 'global' ? out.compute('b64', 'mul.wide.u32', pointer, ONE) : out.compute('b64', 'cvt.u64.u32', pointer);
  return at(out.compute('b64', 'add.s64', base, wide), offset);
}
