/**
 * WGSL indexes arrays of words where the IR has byte addresses. Dividing each address by four would do, but following
 * its arithmetic gives `heap[a + i]`, with the division done once, where the pointer comes from.
 */
import { present } from '../../../expect.ts';
import { Builder, newBlock } from '../../../ir/builder.ts';
import { entryOf } from '../../../ir/control-flow.ts';
import { Intrinsic } from '../../../ir/intrinsics.ts';
import type { Instruction, IrFunction, Register, Value } from '../../../ir/ir.ts';
import { definitionsOf, isCallTo, operand } from '../../../ir/rewrite.ts';
import { I32 } from '../../../ir/types.ts';
import { i32, signedValue } from '../../../ir/values.ts';
import { GLOBAL_FLOOR, MAX_GROUP_SIZE, Window } from '../abi.ts';
import { Own, type Memory } from './operations.ts';

const DEEPEST_BOUND = 6;
/** No factor is below 1, so that a part that may overflow always shows in the whole. */
const BOUNDS: Partial<Record<Instruction['op'], (left: number, right: number) => number>> = {
  add: (left, right) => left + right,
  mul: (left, right) => Math.max(left, 1) * Math.max(right, 1),
  shl: (left, right) => Math.max(left, 1) * 2 ** right,
  and: Math.min,
};

export class WordIndices {
  private readonly definitions: Map<Register, Instruction>;
  private readonly known = new Map<Memory, Map<Value, Value>>();
  /** New code, by the register whose definition it follows. */
  private readonly additions = new Map<Value | undefined, Builder>();
  private heapStart?: Value;

  constructor(private readonly fn: IrFunction) {
    this.definitions = definitionsOf(fn);
  }

  /** The index in `memory` of the word that `pointer` points into. */
  indexOf(pointer: Value, memory: Memory): Value {
    const known = this.known.get(memory) ?? new Map<Value, Value>();
    this.known.set(memory, known);
    const index = known.get(pointer) ?? this.follow(pointer, memory) ?? this.divide(pointer, memory);
    known.set(pointer, index);
    return index;
  }

  /** Puts the code for all indices into the function. */
  insert(): void {
    const after = (value: Value | undefined): Instruction[] => this.additions.get(value)?.block.instructions ?? [];
    const added = ({ result }: Instruction): Instruction[] => (result ? after(result) : []);
    for (const block of this.fn.blocks) {
      const phis = block.instructions.filter(({ op }) => op === 'phi');
      const rest = block.instructions.slice(phis.length);
      block.instructions = [...phis, ...phis.flatMap(added), ...rest.flatMap((each) => [each, ...added(each)])];
    }
    entryOf(this.fn).instructions.unshift(...after(undefined));
  }

  private follow(pointer: Value, memory: Memory): Value | undefined {
    const step = this.definitionOf(pointer);
    if (step?.op !== 'ptradd') return undefined;
    const [base, bytes] = [operand(step, 0), operand(step, 1)];
    // Otherwise the base may have wrapped around address 0, which its quotient would not.
    const isNear = this.upperBound(bytes) < lowestAddressOf(memory);
    if (!isNear && !step.flags?.includes('inbounds')) return undefined;
    const builder = this.builderAfter(pointer);
    const words = this.quarter(bytes, builder);
    return words && builder.binary('add', this.indexOf(base, memory), words);
  }

  /** Exactly a fourth of a byte offset, when its form shows that it has one. */
  private quarter(bytes: Value, builder: Builder): Value | undefined {
    if (bytes.kind === 'constant') return bytes.bits % 4n === 0n ? i32(Number(signedValue(bytes) / 4n)) : undefined;
    const scaling = this.definitionOf(bytes);
    const factor = scaling?.operands[1];
    if (!scaling || factor?.kind !== 'constant') return undefined;
    if (!scaling.flags?.includes('nsw') && this.upperBound(bytes) >= 2 ** 31) return undefined;
    if (scaling.op === 'shl' && factor.bits >= 2n) {
      return builder.binary('shl', operand(scaling, 0), i32(Number(factor.bits) - 2));
    }
    const words = scaling.op === 'mul' ? this.quarter(factor, builder) : undefined;
    return words && builder.binary('mul', operand(scaling, 0), words);
  }

  /** For an offset made of constants and local ids, as those into a tile are. */
  private upperBound(value: Value, depth = 0): number {
    if (value.kind === 'constant') return Number(value.bits);
    const definition = depth < DEEPEST_BOUND ? this.definitionOf(value) : undefined;
    if (!definition) return Infinity;
    if (isCallTo(definition, Intrinsic.localId)) return MAX_GROUP_SIZE - 1;
    const combine = BOUNDS[definition.op];
    const bound = (index: number): number => this.upperBound(operand(definition, index), depth + 1);
    return combine ? combine(bound(0), bound(1)) : Infinity;
  }

  private divide(pointer: Value, memory: Memory): Value {
    const start = this.startOf(memory);
    const builder = this.builderAfter(pointer);
    return builder.binary('sub', builder.binary('lshr', builder.cast('ptrtoint', pointer, I32), i32(2)), start);
  }

  private startOf(memory: Memory): Value {
    if (memory === 'global') return (this.heapStart ??= this.builderAfter(undefined).call(Own.heapStart, I32));
    return i32(memory === 'any' ? 0 : Window[memory].address / 4);
  }

  private definitionOf(value: Value | undefined): Instruction | undefined {
    return value?.kind === 'register' ? this.definitions.get(value) : undefined;
  }

  private builderAfter(value: Value | undefined): Builder {
    const definition = this.definitionOf(value);
    const key = definition?.result;
    if (!this.additions.has(key)) this.additions.set(key, new Builder(newBlock('indices'), definition?.location));
    return present(this.additions.get(key));
  }
}

function lowestAddressOf(memory: Memory): number {
  return memory === 'global' ? GLOBAL_FLOOR : Window[memory === 'any' ? 'arguments' : memory].address;
}
