import { present } from '../../../expect.ts';
import { getOrAdd } from '../../../get-or-add.ts';
import { type Divergence, UNIFORM } from '../../../ir/analysis/divergence.ts';
import { phisOf, successorsOf, terminatorOf } from '../../../ir/control-flow.ts';
import type { Block, Instruction, Register, Value } from '../../../ir/ir.ts';
import { operand, resultOf } from '../../../ir/rewrite.ts';
import { I1 } from '../../../ir/types.ts';
import { constant, register, undefinedValue } from '../../../ir/values.ts';
import type { LaneBuilder } from './lane-builder.ts';
import type { LaneValues } from './lane-values.ts';

/** What passes from block to block: the values of phis, and the lanes that wait to run each masked block. */
export class LaneEdges {
  private readonly waiting = new Map<Block, Register>();
  private readonly arrivals = new Map<Register, Register>();

  constructor(
    private readonly builder: LaneBuilder,
    private readonly values: LaneValues,
    private readonly divergence: Divergence,
  ) {}

  waitingAt(block: Block): Register {
    return getOrAdd(this.waiting, block, () => register(this.builder.allLanes.type));
  }

  takeLanes(block: Block): Value {
    return this.take(this.waitingAt(block), this.builder.noLanes);
  }

  /** What the edges into its block have brought for a phi. */
  takeArrival(phi: Register): Value {
    const arrival = this.arrivalOf(phi);
    return this.take(arrival, undefinedValue(arrival.type));
  }

  bringValues(from: Block, to: Block, mask: Value): void {
    const { builder, values } = this;
    const isFirst = this.comesFirst(from, to);
    for (const phi of phisOf(to)) {
      const [result, value] = [resultOf(phi), operand(phi, phi.incoming.indexOf(from))];
      const brought = values.shapeOf(result) === 'varying' ? values.vector(value) : values.read(value);
      builder.blend(
        this.arrivalOf(result),
        brought,
        !isFirst && this.divergence.joined.has(result) ? mask : builder.allLanes,
      );
    }
  }

  /** Sends the lanes of a masked block on to its successors. */
  leave(block: Block, mask: Value, mustWaitAt: (next: Block) => boolean): void {
    const { builder, values } = this;
    const terminator = terminatorOf(block);
    const follow = (next: Block, going: () => Value): void => {
      // Lanes that go elsewhere bring their own values again when they do come.
      this.bringValues(block, next, mask);
      if (!mustWaitAt(next)) return;
      builder.set(this.waitingAt(next), builder.binary('or', builder.get(this.waitingAt(next)), going()));
    };
    const [condition] = terminator.operands;
    if (terminator.op === 'br' && condition && values.shapeOf(condition) === UNIFORM) {
      const [ifTrue, ifFalse] = terminator.targets.map((next) => () => follow(next, () => mask));
      builder.when(builder.freeze(values.read(condition)), present(ifTrue), ifFalse);
    } else for (const next of successorsOf(block)) follow(next, () => this.lanesGoingTo(next, terminator, mask));
  }

  private arrivalOf(phi: Register): Register {
    return getOrAdd(this.arrivals, phi, () => this.values.newVariableFor(phi));
  }

  private take(variable: Register, rest: Value): Value {
    const value = this.builder.get(variable);
    this.builder.set(variable, rest);
    return value;
  }

  /** Whether no lane can be waiting at `to` yet. */
  private comesFirst(from: Block, to: Block): boolean {
    const { dominators, predecessors, loops } = this.divergence;
    return (
      present(predecessors.get(to)).every((other) => dominators.dominates(from, other)) &&
      [...loops.values()].every((loop) => loop.has(from) === loop.has(to))
    );
  }

  private lanesGoingTo(next: Block, terminator: Instruction, mask: Value): Value {
    const { builder } = this;
    if (!('targets' in terminator) || terminator.targets.every((target) => target === next)) return mask;
    const { type } = operand(terminator, 0);
    if (type.kind !== 'int') throw new Error('internal error: a branch on something other than an integer');
    const value = this.values.vector(operand(terminator, 0));
    const [fallback, ...targets] = terminator.op === 'br' ? terminator.targets.toReversed() : terminator.targets;
    const cases = terminator.op === 'br' ? [1n] : terminator.cases;
    const isCase = (bits: bigint): Value =>
      type === I1 && bits === 1n
        ? value
        : builder.value({ op: 'icmp', predicate: 'eq' }, mask.type, [value, builder.splat(constant(type, bits))]);
    const exceptions = cases
      .filter((_, index) => (targets[index] === next) !== (fallback === next))
      .map(isCase)
      .reduce((either, other) => builder.binary('or', either, other));
    return builder.binary(
      'and',
      mask,
      fallback === next ? builder.binary('xor', exceptions, builder.allLanes) : exceptions,
    );
  }
}
