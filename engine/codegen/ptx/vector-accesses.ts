/** Finds neighbouring loads, or stores, that one vector instruction can make. */
import { present } from '../../expect.ts';
import type { Block, Instruction, InstructionOf } from '../../ir/ir.ts';
import { isSameValue } from '../../ir/passes/algebra.ts';
import { isPure } from '../../ir/passes/remove-dead-code.ts';
import { operand, resultOf } from '../../ir/rewrite.ts';
import { storeSize, type Type } from '../../ir/types.ts';
import type { ResolvedFunction } from '../native/address-spaces.ts';
import type { Address } from './addresses.ts';

type Access = InstructionOf<'load' | 'store'>;

export interface VectorAccess {
  readonly address: Address;
  readonly type: Type;
  /** By address. A load may have gaps, since an aligned vector never crosses the end of an allocation's storage. */
  readonly lanes: readonly (Access | undefined)[];
  /** Where it is written: at the first of the loads, or the last of the stores. */
  readonly place: Access;
}

const VECTOR_BYTES = 16;
/** Bounds the search, and how long a value waits in a register. */
const LONGEST_RUN = 64;

/** By each of the accesses that it stands for. */
export function findVectorAccesses(
  resolved: ResolvedFunction,
  addresses: ReadonlyMap<Instruction, Address>,
): Map<Instruction, VectorAccess> {
  const found = new Map<Instruction, VectorAccess>();
  for (const run of resolved.fn.blocks.flatMap(runsOf)) {
    const located = run
      .filter((access) => resolved.spaces.get(access) !== 'arguments')
      .map((access) => ({ access, address: present(addresses.get(access)) }));
    for (const { access: first, address } of located) {
      const type = typeOf(first);
      const size = storeSize(type);
      if (found.has(first) || size < 4) continue;
      const laneAt = (_: unknown, lane: number): Access | undefined =>
        located.find(
          (other) =>
            !found.has(other.access) &&
            typeOf(other.access) === type &&
            resolved.spaces.get(other.access) === resolved.spaces.get(first) &&
            distance(address, other.address) === lane * size,
        )?.access;
      const widest = Array.from({ length: Math.min(first.align, VECTOR_BYTES) / size }, laneAt);
      const lanes = [widest, widest.slice(0, 2)].find((each) => isWorthIt(each, run));
      if (lanes?.[0] !== first) continue;
      const members = run.filter((access) => lanes.includes(access));
      const place = present(first.op === 'load' ? members[0] : members.at(-1));
      for (const member of members) found.set(member, { address, type, lanes, place });
    }
  }
  return found;
}

function isWorthIt(lanes: readonly (Access | undefined)[], run: readonly Access[]): boolean {
  const positions = lanes.flatMap((lane) => (lane ? run.indexOf(lane) : []));
  if (positions.length < 2) return false;
  if (run[0]?.op === 'load') return positions.length > lanes.length / 2;
  // A store must not pass another, which may be to the same place.
  return positions.length === lanes.length && Math.max(...positions) - Math.min(...positions) < lanes.length;
}

/** Plain accesses of one kind, with nothing but arithmetic between them. */
function runsOf({ instructions }: Block): Access[][] {
  const runs: Access[][] = [[]];
  for (const instruction of instructions) {
    if (isPure(instruction, new Set())) continue;
    const run = present(runs.at(-1));
    if (!isPlainAccess(instruction)) runs.push([]);
    else if (run[0]?.op === instruction.op && run.length < LONGEST_RUN) run.push(instruction);
    else runs.push([instruction]);
  }
  return runs.filter((run) => run.length > 1);
}

function isPlainAccess(instruction: Instruction): instruction is Access {
  return (instruction.op === 'load' || instruction.op === 'store') && !instruction.ordering && !instruction.volatile;
}

function typeOf(access: Access): Type {
  return (access.op === 'load' ? resultOf(access) : operand(access, 0)).type;
}

function distance(from: Address, to: Address): number | undefined {
  const isParallel =
    from.terms.length === to.terms.length &&
    from.terms.every(({ value, scale }, at) => to.terms[at]?.scale === scale && isSameValue(to.terms[at].value, value));
  return isParallel ? Number(to.offset - from.offset) : undefined;
}
