import { present } from '../../../expect.ts';
import { getOrAdd } from '../../../get-or-add.ts';
import { Builder, newBlock } from '../../../ir/builder.ts';
import type { Block, IrFunction, Register, Value } from '../../../ir/ir.ts';
import { repairSsa } from '../../../ir/passes/repair-ssa.ts';
import { operand, rewriteInstructions } from '../../../ir/rewrite.ts';
import { laneType } from '../../../ir/type-rules.ts';
import { I1, I32, intType, PTR, type Type } from '../../../ir/types.ts';
import { constant, i32, register, undefinedValue, zeroValue } from '../../../ir/values.ts';
import { LANES } from './shapes.ts';

export const EACH_LANE = Array.from({ length: LANES }, (_, lane) => lane);

/** A vector holds pointers as integers. */
export function vectorOf(element: Type): Type {
  return { kind: 'vector', length: LANES, element: element === PTR ? I32 : element };
}

export function vectorConstant(elements: readonly Value[]): Value {
  return { kind: 'aggregate', type: { kind: 'vector', length: LANES, element: present(elements[0]).type }, elements };
}

export const MASK = vectorOf(I1);
export const NO_LANES = zeroValue(MASK);
export const ALL_LANES = vectorConstant(EACH_LANE.map(() => constant(I1, 1)));

const MASK_BITS = intType(LANES);

/** Writes vector code with variables, which `finish` turns into SSA form, since a frame must not hold them all. */
export class LaneBuilder extends Builder {
  private readonly definitions = new Map<Register, Map<Block, Value>>();
  /** The variables that the current block read before it set them. */
  private inherited = new Set<Register>();
  private readonly copies = new Set<Value>();

  constructor(private readonly fn: IrFunction) {
    super(newBlock('entry'));
    fn.blocks.push(this.block);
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

  any(mask: Value): Value {
    return this.compare('ne', this.cast('bitcast', mask, MASK_BITS), constant(MASK_BITS, 0));
  }

  all(mask: Value): Value {
    return this.compare('eq', this.cast('bitcast', mask, MASK_BITS), constant(MASK_BITS, -1));
  }

  splat(scalar: Value): Value {
    const value = scalar.type === PTR ? this.cast('ptrtoint', scalar, I32) : scalar;
    if (value.kind === 'constant') return vectorConstant(EACH_LANE.map(() => value));
    const empty = undefinedValue(vectorOf(value.type));
    const operands = [this.withLane(empty, 0, value), empty];
    return this.value({ op: 'shufflevector', mask: EACH_LANE.map(() => 0) }, empty.type, operands);
  }

  lane(vector: Value, lane: number, type = laneType(vector.type)): Value {
    const value = this.value({ op: 'extractelement' }, laneType(vector.type), [vector, i32(lane)]);
    return type === PTR ? this.cast('inttoptr', value, PTR) : value;
  }

  withLane(vector: Value, lane: number, scalar: Value): Value {
    const value = scalar.type === PTR ? this.cast('ptrtoint', scalar, I32) : scalar;
    return this.value({ op: 'insertelement' }, vector.type, [vector, value, i32(lane)]);
  }

  finish(): void {
    repairSsa(this.fn, this.definitions);
    rewriteInstructions(this.fn, (each) =>
      each.result && this.copies.has(each.result) ? operand(each, 0) : undefined,
    );
  }
}
