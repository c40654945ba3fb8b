import { getOrAdd } from '../../../get-or-add.ts';
import { Builder, newBlock } from '../../../ir/builder.ts';
import { entryOf } from '../../../ir/control-flow.ts';
import type { Block, IrFunction, Register, Value } from '../../../ir/ir.ts';
import { repairSsa } from '../../../ir/passes/repair-ssa.ts';
import { operand, rewriteInstructions } from '../../../ir/rewrite.ts';
import { laneType } from '../../../ir/type-rules.ts';
import { I1, I32, I64, PTR, sizeOf, type SequenceType, type Type } from '../../../ir/types.ts';
import { constant, i32, register, undefinedValue } from '../../../ir/values.ts';

const SCRATCH_ALIGN = 16;

/** Writes vector code with variables, which `finish` turns into SSA form. */
export class LaneBuilder extends Builder {
  readonly eachLane: readonly number[];
  readonly allLanes: Value;
  readonly noLanes: Value;
  private readonly definitions = new Map<Register, Map<Block, Value>>();
  /** The variables that the current block read before it set them. */
  private inherited = new Set<Register>();
  private readonly copies = new Set<Value>();
  private readonly scratch = register(PTR);
  private scratchBytes = 0;

  constructor(
    private readonly fn: IrFunction,
    readonly width: number,
  ) {
    super(newBlock('entry'));
    fn.blocks.push(this.block);
    this.eachLane = Array.from({ length: width }, (_, lane) => lane);
    this.allLanes = this.splat(constant(I1, 1));
    this.noLanes = this.splat(constant(I1, 0));
  }

  /** A vector holds pointers as integers. */
  vectorOf(element: Type): SequenceType {
    return { kind: 'vector', length: this.width, element: element === PTR ? I32 : element };
  }

  vectorConstant(element: Type, inLane: (lane: number) => Value): Value {
    return { kind: 'aggregate', type: this.vectorOf(element), elements: this.eachLane.map(inLane) };
  }

  /** Room for a vector of any type, which lasts while one instruction is done lane by lane. */
  scratchSlot(index: number): Value {
    const bytes = this.width * sizeOf(I64);
    this.scratchBytes = Math.max(this.scratchBytes, (index + 1) * bytes);
    return this.offset(this.scratch, index * bytes);
  }

  continueIn(block: Block): void {
    this.fn.blocks.push(block);
    this.block = block;
    this.inherited = new Set();
  }

  get(variable: Register): Value {
    const known = getOrAdd(this.definitions, variable, () => new Map<Block, Value>()).get(this.block);
    if (known) return known;
    this.inherited.add(variable);
    // A copy, since what `repairSsa` puts in a variable's place must not be a variable itself.
    const copy = this.cast('bitcast', variable, variable.type);
    this.copies.add(copy);
    return copy;
  }

  set(variable: Register, value: Value): void {
    if (this.inherited.has(variable)) this.fallInto(newBlock(''));
    getOrAdd(this.definitions, variable, () => new Map<Block, Value>()).set(this.block, value);
  }

  /** Sets the lanes of `mask` alone. */
  blend(variable: Register, value: Value, mask: Value): void {
    this.set(variable, mask === this.allLanes ? value : this.select(mask, value, this.get(variable)));
  }

  fallInto(block: Block): void {
    this.jump(block);
    this.continueIn(block);
  }

  when(condition: Value, then: () => void, otherwise?: () => void): void {
    const [first, second, after] = [newBlock(''), newBlock(''), newBlock('')];
    this.branch(condition, first, otherwise ? second : after);
    this.continueIn(first);
    then();
    if (otherwise) {
      this.jump(after);
      this.continueIn(second);
      otherwise();
    }
    this.fallInto(after);
  }

  choose(condition: Value, type: Type, then: () => Value, otherwise: () => Value): Value {
    const chosen = register(type);
    this.when(
      condition,
      () => this.set(chosen, then()),
      () => this.set(chosen, otherwise()),
    );
    return this.get(chosen);
  }

  /** Runs `body` at least once, and again while it gives true. */
  repeat(body: () => Value): void {
    const [round, after] = [newBlock('round'), newBlock('')];
    this.fallInto(round);
    this.branch(body(), round, after);
    this.continueIn(after);
  }

  any(mask: Value): Value {
    return this.call(`llvm.vector.reduce.or.v${this.width}i1`, I1, [mask]);
  }

  all(mask: Value): Value {
    return this.call(`llvm.vector.reduce.and.v${this.width}i1`, I1, [mask]);
  }

  splat(scalar: Value): Value {
    const value = scalar.type === PTR ? this.cast('ptrtoint', scalar, I32) : scalar;
    if (value.kind === 'constant') return this.vectorConstant(value.type, () => value);
    const empty = undefinedValue(this.vectorOf(value.type));
    const operands = [this.withLane(empty, 0, value), empty];
    return this.value({ op: 'shufflevector', mask: this.eachLane.map(() => 0) }, empty.type, operands);
  }

  lane(vector: Value, lane: Value, type: Type): Value {
    const value = this.value({ op: 'extractelement' }, laneType(vector.type), [vector, lane]);
    return type === PTR ? this.cast('inttoptr', value, PTR) : value;
  }

  withLane(vector: Value, lane: number, scalar: Value): Value {
    const value = scalar.type === PTR ? this.cast('ptrtoint', scalar, I32) : scalar;
    return this.value({ op: 'insertelement' }, vector.type, [vector, value, i32(lane)]);
  }

  finish(): void {
    const room = { op: 'alloca', size: this.scratchBytes, align: SCRATCH_ALIGN } as const;
    entryOf(this.fn).instructions.unshift({ ...room, result: this.scratch, operands: [] });
    repairSsa(this.fn, this.definitions);
    rewriteInstructions(this.fn, (each) =>
      each.result && this.copies.has(each.result) ? operand(each, 0) : undefined,
    );
  }
}
