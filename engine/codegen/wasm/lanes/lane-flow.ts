/**
 * The control flow of a kernel whose work-items run as lanes. Where all lanes go the same way, the branches stay. Where
 * they may part, the blocks run one after another, each under a mask of the lanes that reached it.
 */
import { present } from '../../../expect.ts';
import { getOrAdd } from '../../../get-or-add.ts';
import { newBlock } from '../../../ir/builder.ts';
import { entryOf, phisOf, successorsOf, terminatorOf } from '../../../ir/control-flow.ts';
import type { Block, Instruction, IrFunction, Register, Value } from '../../../ir/ir.ts';
import { operand, resultOf } from '../../../ir/rewrite.ts';
import { constant, register } from '../../../ir/values.ts';
import type { Divergence } from './divergence.ts';
import { ALL_LANES, LaneBuilder, MASK, NO_LANES } from './lane-builder.ts';
import { LaneCode } from './lane-code.ts';

/** Masked blocks that touch one another. All lanes enter together, and all leave for one block. */
interface Region {
  /** Each after its predecessors, back edges aside. */
  readonly blocks: readonly Block[];
  readonly start: Block;
}

export function writeLanes(source: IrFunction, divergence: Divergence): IrFunction {
  const fn: IrFunction = { ...source, parameters: [...source.parameters], blocks: [] };
  new LaneFlow(fn, divergence).write(entryOf(source));
  return fn;
}

class LaneFlow {
  private readonly builder: LaneBuilder;
  private readonly code: LaneCode;
  private readonly regions = new Map<Block, Region>();
  private readonly starts = new Map<Block, Block>();
  /** The lanes that wait to run each masked block. */
  private readonly waiting = new Map<Block, Register>();
  /** What the edges into a block have brought for each of its phis. */
  private readonly arrivals = new Map<Register, Register>();

  constructor(
    fn: IrFunction,
    private readonly divergence: Divergence,
  ) {
    this.builder = new LaneBuilder(fn);
    this.code = new LaneCode(this.builder, divergence, fn.parameters);
    for (const block of divergence.masked) if (!this.regions.has(block)) this.addRegion(block);
  }

  write(entry: Block): void {
    for (const block of this.divergence.dominators.order) {
      const region = this.regions.get(block);
      if (!region) this.writeForAllLanes(block, block === entry);
      else if (region.blocks[0] === block) this.writeRegion(region);
    }
    this.builder.finish();
  }

  private addRegion(seed: Block): void {
    const { masked, predecessors, dominators } = this.divergence;
    const members = new Set([seed]);
    for (const block of members) {
      const neighbours = [...successorsOf(block), ...present(predecessors.get(block))];
      for (const neighbour of neighbours) if (masked.has(neighbour)) members.add(neighbour);
    }
    const region = { blocks: dominators.order.filter((block) => members.has(block)), start: newBlock('region') };
    for (const block of members) this.regions.set(block, region);
  }

  private writeForAllLanes(block: Block, isEntry: boolean): void {
    const { builder } = this;
    if (!isEntry) builder.continueIn(this.startOf(block));
    this.writeBody(block, ALL_LANES);
    const terminator = terminatorOf(block);
    if (!('targets' in terminator)) return builder.append({ ...terminator });

    const edges = new Map(successorsOf(block).map((next) => [next, newBlock('')]));
    const targets = terminator.targets.map((next) => present(edges.get(next)));
    builder.append({ ...terminator, targets, operands: terminator.operands.map((value) => this.code.read(value)) });
    for (const [next, edge] of edges) {
      builder.continueIn(edge);
      this.bringValues(block, next, ALL_LANES);
      const region = this.regions.get(next);
      for (const each of region?.blocks ?? []) builder.set(this.waitingAt(each), each === next ? ALL_LANES : NO_LANES);
      builder.jump(region?.start ?? this.startOf(next));
    }
  }

  private writeRegion({ blocks, start }: Region): void {
    this.builder.continueIn(start);
    this.writeInTurn(blocks);
    const meeting = blocks.flatMap(successorsOf).find((block) => !this.regions.has(block));
    this.builder.jump(this.startOf(present(meeting)));
  }

  private writeInTurn(blocks: readonly Block[], enclosingHeader?: Block): void {
    const { builder } = this;
    const pending = new Set(blocks);
    for (const block of pending) {
      const loop = block === enclosingHeader ? undefined : this.divergence.loops.get(block);
      if (!loop) {
        this.writeMasked(block);
        continue;
      }
      const body = blocks.filter((each) => loop.has(each));
      for (const each of body) pending.delete(each);
      const [round, after] = [newBlock('round'), newBlock('')];
      builder.fallInto(round);
      this.writeInTurn(body, block);
      builder.branch(builder.any(builder.get(this.waitingAt(block))), round, after);
      builder.continueIn(after);
    }
  }

  private writeMasked(block: Block): void {
    const { builder } = this;
    const mask = builder.get(this.waitingAt(block));
    builder.set(this.waitingAt(block), NO_LANES);
    // With no lanes, even a uniform address or divisor may be junk.
    builder.when(builder.any(mask), () => {
      this.writeBody(block, mask);
      for (const next of successorsOf(block)) {
        const going = this.lanesGoingTo(next, terminatorOf(block), mask);
        this.bringValues(block, next, going);
        if (!this.regions.has(next)) continue;
        builder.set(this.waitingAt(next), builder.binary('or', builder.get(this.waitingAt(next)), going));
      }
    });
  }

  private lanesGoingTo(next: Block, terminator: Instruction, mask: Value): Value {
    const { builder } = this;
    if (!('targets' in terminator) || terminator.targets.every((target) => target === next)) return mask;
    const { type } = operand(terminator, 0);
    if (type.kind !== 'int') throw new Error('internal error: a branch on something other than an integer');
    const value = this.code.vector(operand(terminator, 0));
    const [fallback, ...targets] = terminator.op === 'br' ? terminator.targets.toReversed() : terminator.targets;
    const cases = terminator.op === 'br' ? [1n] : terminator.cases;
    const exceptions = cases
      .filter((_, index) => (targets[index] === next) !== (fallback === next))
      .map((bits) => builder.value({ op: 'icmp', predicate: 'eq' }, MASK, [value, builder.splat(constant(type, bits))]))
      .reduce((either, other) => builder.binary('or', either, other));
    // A select, unlike `and`, keeps an idle lane's poison out of the mask.
    return builder.select(
      mask,
      fallback === next ? builder.binary('xor', exceptions, ALL_LANES) : exceptions,
      NO_LANES,
    );
  }

  private writeBody(block: Block, mask: Value): void {
    for (const instruction of block.instructions.slice(0, -1)) {
      if (instruction.op !== 'phi') this.code.emit(instruction, mask);
      else this.code.define(resultOf(instruction), this.builder.get(this.arrivalOf(resultOf(instruction))), mask);
    }
  }

  private bringValues(from: Block, to: Block, mask: Value): void {
    const { code, divergence } = this;
    for (const phi of phisOf(to)) {
      const [result, value] = [resultOf(phi), operand(phi, phi.incoming.indexOf(from))];
      const brought = divergence.shapeOf(result) === 'varying' ? code.vector(value) : code.read(value);
      code.write(this.arrivalOf(result), brought, divergence.blended.has(result) ? mask : ALL_LANES);
    }
  }

  private startOf(block: Block): Block {
    return getOrAdd(this.starts, block, () => newBlock(block.name));
  }

  private waitingAt(block: Block): Register {
    return getOrAdd(this.waiting, block, () => register(MASK));
  }

  private arrivalOf(phi: Register): Register {
    return getOrAdd(this.arrivals, phi, () => this.code.newVariableFor(phi));
  }
}
