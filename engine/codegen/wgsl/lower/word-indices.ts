/**
 * WGSL indexes arrays of words where the IR has byte addresses. Dividing each address by four would do, but following
 * its arithmetic gives `heap[a + i]`, with the division done once, where the pointer comes from.
 */
import { present } from '../../../expect.ts';
import { Builder, newBlock } from '../../../ir/builder.ts';
import { entryOf } from '../../../ir/control-flow.ts';
import type { Instruction, IrFunction, Register, Value } from '../../../ir/ir.ts';
import { definitionsOf, operand } from '../../../ir/rewrite.ts';
import { I32 } from '../../../ir/types.ts';
import { i32, signedValue } from '../../../ir/values.ts';
import { Window } from '../abi.ts';
import { Own, type Memory } from './operations.ts';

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
    const isNear = bytes.kind === 'constant' && bytes.bits < Window.arguments.address;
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
    if (factor?.kind !== 'constant' || !scaling?.flags?.some((flag) => flag === 'nsw' || flag === 'nuw')) {
      return undefined;
    }
    if (scaling.op === 'shl' && factor.bits >= 2n) {
      return builder.binary('shl', operand(scaling, 0), i32(Number(factor.bits) - 2));
    }
    const words = scaling.op === 'mul' ? this.quarter(factor, builder) : undefined;
    return words && builder.binary('mul', operand(scaling, 0), words);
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
