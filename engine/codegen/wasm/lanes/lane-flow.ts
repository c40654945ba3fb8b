/**
 * The control flow of a kernel whose work-items run as lanes. Where all lanes go the same way, the branches stay. Where
 * they may part, the blocks run one after another, each under a mask of the lanes that reached it.
 */
import { present } from '../../../expect.ts';
import { getOrAdd } from '../../../get-or-add.ts';
import type { Divergence } from '../../../ir/analysis/divergence.ts';
import { newBlock } from '../../../ir/builder.ts';
import { entryOf, phisOf, successorsOf, terminatorOf } from '../../../ir/control-flow.ts';
import type { Block, IrFunction, Value } from '../../../ir/ir.ts';
import { resultOf } from '../../../ir/rewrite.ts';
import { LaneBuilder } from './lane-builder.ts';
import { LaneCode, needsALane } from './lane-code.ts';
import { LaneEdges } from './lane-edges.ts';
import { LaneValues } from './lane-values.ts';

interface Stretch {
  readonly blocks: readonly Block[];
  readonly start: Block;
}

const LONGEST_UNTESTED_RUN = 20;

export function writeLanes(source: IrFunction, divergence: Divergence, width: number): IrFunction {
  const fn: IrFunction = { ...source, parameters: [...source.parameters], blocks: [] };
  new LaneFlow(fn, divergence, width).write(entryOf(source));
  return fn;
}

class LaneFlow {
  private readonly builder: LaneBuilder;
  private readonly values: LaneValues;
  private readonly code: LaneCode;
  private readonly edges: LaneEdges;
  private readonly stretches = new Map<Block, Stretch>();
  private readonly starts = new Map<Block, Block>();

  constructor(
    fn: IrFunction,
    private readonly divergence: Divergence,
    width: number,
  ) {
    this.builder = new LaneBuilder(fn, width);
    this.values = new LaneValues(this.builder, divergence, fn.parameters);
    this.code = new LaneCode(this.builder, this.values);
    this.edges = new LaneEdges(this.builder, this.values, divergence);
    for (const block of divergence.masked) if (!this.stretches.has(block)) this.addStretch(block);
  }

  write(entry: Block): void {
    for (const block of this.divergence.dominators.order) {
      const stretch = this.stretches.get(block);
      if (!stretch) this.writeForAllLanes(block, block === entry);
      else if (stretch.blocks[0] === block) this.writeStretch(stretch);
    }
    this.builder.finish();
  }

  private addStretch(seed: Block): void {
    const stretch = { blocks: this.divergence.stretchOf(seed), start: newBlock('stretch') };
    for (const block of stretch.blocks) this.stretches.set(block, stretch);
  }

  private writeForAllLanes(block: Block, isEntry: boolean): void {
    const { builder } = this;
    if (!isEntry) builder.continueIn(this.startOf(block));
    this.writeBody(block, builder.allLanes);
    const terminator = terminatorOf(block);
    if (!('targets' in terminator)) return builder.append({ ...terminator });

    const ways = new Map(successorsOf(block).map((next) => [next, newBlock('')]));
    const targets = terminator.targets.map((next) => present(ways.get(next)));
    builder.append({ ...terminator, targets, operands: terminator.operands.map((value) => this.values.read(value)) });
    for (const [next, way] of ways) {
      builder.continueIn(way);
      this.edges.bringValues(block, next, builder.allLanes);
      const stretch = this.stretches.get(next);
      for (const each of stretch?.blocks ?? [])
        builder.set(this.edges.waitingAt(each), each === next ? builder.allLanes : builder.noLanes);
      builder.jump(stretch?.start ?? this.startOf(next));
    }
  }

  private writeStretch({ blocks, start }: Stretch): void {
    this.builder.continueIn(start);
    this.writeInTurn(blocks);
    const meeting = blocks.flatMap(successorsOf).find((block) => !this.stretches.has(block));
    this.builder.jump(this.startOf(present(meeting)));
  }

  /** One test skips a block that no lane has reached, and all those that it dominates. */
  private writeInTurn(blocks: readonly Block[]): void {
    const { builder } = this;
    const { loops, dominators } = this.divergence;
    const pending = new Set(blocks);
    for (const block of pending) {
      const loop = loops.get(block);
      const part = [...pending].filter((each) => loop?.has(each) ?? dominators.dominates(block, each));
      for (const each of part) pending.delete(each);
      if (loop) this.writeLoop(block, part);
      else {
        const mask = this.edges.takeLanes(block);
        if (this.isCheaperThanATest(part)) this.writeFrom(block, part, mask);
        else builder.when(builder.any(mask), () => this.writeFrom(block, part, mask));
      }
    }
  }

  private writeLoop(header: Block, body: readonly Block[]): void {
    const { builder, edges } = this;
    const isWanted = (): Value => builder.any(builder.get(edges.waitingAt(header)));
    builder.when(isWanted(), () =>
      builder.repeat(() => {
        this.writeFrom(header, body, edges.takeLanes(header));
        return isWanted();
      }),
    );
    // There are none, but LLVM cannot tell, and would carry them around an outer loop.
    edges.takeLanes(header);
  }

  /** `first` dominates the other blocks. Those that it alone leads to have its lanes. */
  private writeFrom(first: Block, blocks: readonly Block[], mask: Value): void {
    const { edges } = this;
    const pending = new Set(blocks);
    for (let block: Block | undefined = first; block;) {
      pending.delete(block);
      const [next, other]: Block[] = successorsOf(block);
      const follower =
        next && !other && pending.has(next) && this.divergence.predecessors.get(next)?.length === 1 ? next : undefined;
      this.writeBody(block, mask);
      edges.leave(block, mask, (to) => to !== follower && this.stretches.has(to));
      block = follower;
    }
    this.writeInTurn([...pending]);
  }

  /** With no lanes, even a uniform address or divisor may be junk, and so would be what an edge brings to all lanes. */
  private isCheaperThanATest(blocks: readonly Block[]): boolean {
    const { joined, loops, predecessors } = this.divergence;
    const instructions = blocks.flatMap((block) => block.instructions);
    // If only these blocks lead to a block, or back to a loop's header, nothing reads what they brought.
    const isTheirs = (next: Block): boolean =>
      present(predecessors.get(next)).every((from) => blocks.includes(from) === (loops.get(next)?.has(from) ?? true));
    const phis = blocks.flatMap(successorsOf).flatMap((next) => (isTheirs(next) ? [] : phisOf(next)));
    return (
      instructions.length <= LONGEST_UNTESTED_RUN &&
      !instructions.some(needsALane) &&
      phis.every((phi) => joined.has(resultOf(phi)))
    );
  }

  private writeBody(block: Block, mask: Value): void {
    for (const instruction of block.instructions.slice(0, -1)) {
      if (instruction.op !== 'phi') this.code.emit(instruction, mask);
      else this.values.define(resultOf(instruction), this.edges.takeArrival(resultOf(instruction)), mask);
    }
  }

  private startOf(block: Block): Block {
    return getOrAdd(this.starts, block, () => newBlock(block.name));
  }
}
