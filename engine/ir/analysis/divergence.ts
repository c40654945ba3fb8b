/** Where lanes, which are the work-items of a vector or of a group, may go different ways, and what that does to their values. */
import { present } from '../../expect.ts';
import { Dominators } from './dominators.ts';
import { naturalLoops } from './loops.ts';
import { newBlock } from '../builder.ts';
import { phisOf, predecessorMap, successorsOf, terminatorOf } from '../control-flow.ts';
import type { Block, Instruction, IrFunction, Register, Value } from '../ir.ts';
import { resultOf } from '../rewrite.ts';

/** A number says that each lane holds that much more than the one before, so a scalar can stand for them all. */
export type Shape = number | 'varying';

export const UNIFORM = 0;

/** The shape of the result of any instruction but a phi. */
export type ShapeRule = (instruction: Instruction, shapeOf: (value: Value) => Shape) => Shape;

/** The function must be in the form that `funnelToExit` gives. */
export class Divergence {
  readonly dominators: Dominators;
  readonly loops: ReadonlyMap<Block, ReadonlySet<Block>>;
  readonly predecessors: ReadonlyMap<Block, readonly Block[]>;
  /** The blocks that may run with only some lanes, and the branches that part them. */
  readonly masked = new Set<Block>();
  /** Phis to which different lanes bring their values at different times. */
  readonly joined = new Set<Register>();
  /** Values that lanes take out of a loop while others go on, so that a write must spare those that have left. */
  readonly outliving = new Set<Register>();
  private readonly shapes = new Map<Register, Shape>();
  private readonly partings = new Set<Block>();
  private readonly meetingOf: (block: Block) => Block;

  constructor(
    private readonly fn: IrFunction,
    exit: Block,
    private readonly shapeOfResult: ShapeRule,
  ) {
    this.dominators = new Dominators(fn);
    this.loops = naturalLoops(fn, this.dominators);
    this.predecessors = predecessorMap(fn);
    this.meetingOf = postDominators(fn, exit, this.predecessors);
    for (const parameter of fn.parameters) this.shapes.set(parameter, UNIFORM);
    while (this.propagate());
  }

  readonly shapeOf = (value: Value): Shape => (value.kind === 'register' ? present(this.shapes.get(value)) : UNIFORM);

  /**
   * The masked blocks that touch this one, each after its predecessors, back edges aside. All lanes enter them together,
   * and all leave for one block.
   */
  stretchOf(seed: Block): Block[] {
    const members = new Set([seed]);
    for (const block of members) {
      const neighbours = [...successorsOf(block), ...present(this.predecessors.get(block))];
      for (const neighbour of neighbours) if (this.masked.has(neighbour)) members.add(neighbour);
    }
    return this.dominators.order.filter((block) => members.has(block));
  }

  /** Starts from the best case, and says whether anything got worse. */
  private propagate(): boolean {
    let changed = false;
    for (const block of this.dominators.order) {
      for (const instruction of block.instructions) {
        const { result, operands } = instruction;
        if (!result) continue;
        const found =
          instruction.op === 'phi' ? this.commonShape(operands) : this.shapeOfResult(instruction, this.shapeOf);
        const known = this.shapes.get(result);
        const isPieced = this.joined.has(result) || this.outliving.has(result);
        const shape = isPieced || (known !== undefined && known !== found) ? 'varying' : found;
        changed ||= shape !== known;
        this.shapes.set(result, shape);
      }
      const [condition] = terminatorOf(block).operands;
      if (condition && this.shapeOf(condition) !== UNIFORM && !this.partings.has(block)) {
        this.partAt(block);
        changed = true;
      }
    }
    return changed;
  }

  private commonShape(values: readonly Value[]): Shape {
    const known = values.filter((value) => value.kind !== 'register' || this.shapes.has(value));
    const [only = UNIFORM, ...others] = new Set(known.map(this.shapeOf));
    return others.length === 0 ? only : 'varying';
  }

  private partAt(branch: Block): void {
    this.partings.add(branch);
    const meeting = this.meetingOf(branch);
    const apart = new Set([branch]);
    for (const block of apart) for (const next of successorsOf(block)) if (next !== meeting) apart.add(next);
    for (const block of apart) this.masked.add(block);

    for (const block of [...apart, meeting]) {
      if (this.joinsLanes(block, branch, apart)) for (const phi of phisOf(block)) this.joined.add(resultOf(phi));
    }
    for (const [header, body] of this.loops) {
      if (body.has(branch) && apart.has(header)) this.markWhatLeaves([...body].filter((block) => apart.has(block)));
    }
  }

  /** Whether lanes that parted at `branch` may come to `block` together by different edges. */
  private joinsLanes(block: Block, branch: Block, apart: ReadonlySet<Block>): boolean {
    const { dominators } = this;
    const sources = present(this.predecessors.get(block)).filter((from) => apart.has(from));
    const latches = sources.filter((from) => dominators.dominates(block, from));
    if (latches.length > 1) return true;
    if (!apart.has(block)) return sources.length > 1;
    // Lanes that must all pass one later block have met there already.
    const gate = present(dominators.parentOf(block));
    return sources.length - latches.length > 1 && (!apart.has(gate) || dominators.dominates(gate, branch));
  }

  /** Lanes leave this loop in different rounds, each with the values of its own last round. */
  private markWhatLeaves(loop: readonly Block[]): void {
    const inside = new Set(loop);
    const defined = new Set<Value | undefined>(loop.flatMap((block) => block.instructions.map(({ result }) => result)));
    for (const block of this.fn.blocks) {
      for (const instruction of block.instructions) {
        instruction.operands.forEach((value, index) => {
          const from = instruction.op === 'phi' ? present(instruction.incoming[index]) : block;
          if (inside.has(from) && !inside.has(block)) this.joined.add(resultOf(instruction));
          if (!inside.has(from) && value.kind === 'register' && defined.has(value)) this.outliving.add(value);
        });
      }
    }
  }
}

/** Gives the first block that every path from a block must reach. */
function postDominators(
  fn: IrFunction,
  exit: Block,
  predecessors: ReadonlyMap<Block, readonly Block[]>,
): (block: Block) => Block {
  const mirrors = new Map([exit, ...fn.blocks].map((block) => [block, newBlock(block.name)]));
  const originals = new Map([...mirrors].map(([block, mirror]) => [mirror, block]));
  const mirrorOf = (block: Block): Block => present(mirrors.get(block));
  for (const [block, mirror] of mirrors) {
    mirror.instructions.push({ op: 'br', targets: present(predecessors.get(block)).map(mirrorOf), operands: [] });
  }
  const tree = new Dominators({ ...fn, blocks: [...mirrors.values()] });
  return (block) => present(originals.get(present(tree.parentOf(mirrorOf(block)))));
}
