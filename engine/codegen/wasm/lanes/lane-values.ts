import { getOrAdd } from '../../../get-or-add.ts';
import { type Divergence, type Shape, UNIFORM } from '../../../ir/analysis/divergence.ts';
import type { Register, Value } from '../../../ir/ir.ts';
import { I32, PTR } from '../../../ir/types.ts';
import { i32, register } from '../../../ir/values.ts';
import type { LaneBuilder } from './lane-builder.ts';

/** Where a work-item's values are among the lanes: a varying one in a vector, any other as its first lane's scalar. */
export class LaneValues {
  readonly shapeOf: (value: Value) => Shape;
  private readonly variables = new Map<Register, Register>();

  constructor(
    private readonly builder: LaneBuilder,
    private readonly divergence: Divergence,
    readonly parameters: readonly Register[],
  ) {
    this.shapeOf = divergence.shapeOf;
  }

  newVariableFor(value: Register): Register {
    return register(this.shapeOf(value) === 'varying' ? this.builder.vectorOf(value.type) : value.type);
  }

  /** As it is kept. */
  read(value: Value): Value {
    if (value.kind !== 'register' || this.parameters.includes(value)) return value;
    return this.builder.get(this.variableOf(value));
  }

  vector(value: Value): Value {
    const { builder } = this;
    const shape = this.shapeOf(value);
    if (shape === 'varying') return this.read(value);
    const first = builder.splat(this.read(value));
    if (shape === UNIFORM) return first;
    const steps = builder.vectorConstant(I32, (lane) => i32(lane * shape));
    return builder.binary('add', first, steps);
  }

  /** `lane` must be a constant if the value varies. */
  inLane(value: Value, lane: Value): Value {
    const { builder } = this;
    const shape = this.shapeOf(value);
    const kept = this.read(value);
    if (shape === 'varying') return builder.lane(kept, lane, value.type);
    if (shape === UNIFORM) return kept;
    const distance =
      lane.kind === 'constant' ? i32(Number(lane.bits) * shape) : builder.binary('mul', lane, i32(shape));
    return value.type === PTR ? builder.offset(kept, distance) : builder.binary('add', kept, distance);
  }

  define(result: Register, value: Value, mask: Value): void {
    const { builder } = this;
    builder.blend(this.variableOf(result), value, this.divergence.outliving.has(result) ? mask : builder.allLanes);
  }

  private variableOf(value: Register): Register {
    return getOrAdd(this.variables, value, () => this.newVariableFor(value));
  }
}
