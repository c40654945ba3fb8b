/** The instructions of a block, for all lanes at once. */
import { present } from '../../../expect.ts';
import { getOrAdd } from '../../../get-or-add.ts';
import { FLOAT_PRIMITIVES, llvmIntrinsicName } from '../../../ir/intrinsics.ts';
import type { Instruction, InstructionOf, Register, Value } from '../../../ir/ir.ts';
import { operand, resultOf } from '../../../ir/rewrite.ts';
import { bitWidth, PTR, sizeOf } from '../../../ir/types.ts';
import { constant, i32, register, zeroValue } from '../../../ir/values.ts';
import type { Divergence } from './divergence.ts';
import { ALL_LANES, EACH_LANE, type LaneBuilder, vectorConstant, vectorOf } from './lane-builder.ts';
import { LANES, UNIFORM } from './shapes.ts';

export const DIVISIONS: readonly string[] = ['udiv', 'sdiv', 'urem', 'srem'];
const VECTOR_INTRINSICS: readonly unknown[] = [...FLOAT_PRIMITIVES, 'smin', 'smax', 'umin', 'umax', 'fshl', 'fshr'];

export function hasVectorForm(callee: string): boolean {
  return VECTOR_INTRINSICS.includes(llvmIntrinsicName(callee));
}

/**
 * A varying value becomes a vector, and any other the scalar of its first lane. Lanes outside `mask` compute junk, so
 * they lose the flags that would make it poison, and are kept from memory, division and calls.
 */
export class LaneCode {
  private readonly variables = new Map<Register, Register>();

  constructor(
    private readonly builder: LaneBuilder,
    private readonly divergence: Divergence,
    private readonly parameters: readonly Register[],
  ) {}

  newVariableFor(value: Register): Register {
    return register(this.divergence.shapeOf(value) === 'varying' ? vectorOf(value.type) : value.type);
  }

  /** As it is kept. */
  read(value: Value): Value {
    if (value.kind !== 'register' || this.parameters.includes(value)) return value;
    return this.builder.get(this.variableOf(value));
  }

  vector(value: Value): Value {
    const { builder } = this;
    const shape = this.divergence.shapeOf(value);
    if (shape === 'varying') return this.read(value);
    const first = builder.splat(this.read(value));
    if (shape === UNIFORM) return first;
    return builder.binary('add', first, vectorConstant(EACH_LANE.map((lane) => i32(lane * shape))));
  }

  define(result: Register, value: Value, mask: Value): void {
    this.write(this.variableOf(result), value, this.divergence.blended.has(result) ? mask : ALL_LANES);
  }

  write(variable: Register, value: Value, mask: Value): void {
    const { builder } = this;
    builder.set(variable, mask === ALL_LANES ? value : builder.select(mask, value, builder.get(variable)));
  }

  emit(instruction: Instruction, mask: Value): void {
    const { result } = instruction;
    this.builder.location = instruction.location;
    if (instruction.op === 'store') this.store(instruction, mask);
    else if (!result) this.builder.append({ ...instruction, operands: this.scalarOperands(instruction) });
    else if (this.divergence.shapeOf(result) === 'varying') this.define(result, this.widen(instruction, mask), mask);
    else this.define(result, this.forFirstLane(instruction), mask);
  }

  private variableOf(value: Register): Register {
    return getOrAdd(this.variables, value, () => this.newVariableFor(value));
  }

  private scalarOperands({ operands }: Instruction): Value[] {
    return operands.map((value) => this.read(value));
  }

  private forFirstLane(instruction: Instruction): Value {
    const result = resultOf(instruction);
    const stride = Number(this.divergence.shapeOf(result));
    const operands = this.scalarOperands(instruction);
    if (instruction.op === 'alloca') return this.builder.value({ ...instruction, size: LANES * stride }, PTR, []);
    if (instruction.operands.every((value) => this.divergence.shapeOf(value) === UNIFORM)) {
      return this.builder.value(instruction, result.type, operands, instruction.flags);
    }
    // The first lane may not be running, and then its bits need not be disjoint.
    return this.builder.value(instruction.op === 'or' ? { op: 'add' } : instruction, result.type, operands);
  }

  private widen(instruction: Instruction, mask: Value): Value {
    const { builder } = this;
    if (instruction.op === 'load') return this.load(instruction, mask);
    if (instruction.op === 'call' && !hasVectorForm(instruction.callee)) return this.callForEach(instruction, mask);
    const { type } = resultOf(instruction);
    const operands = instruction.operands.map((value) => this.vector(value));
    if (instruction.op === 'ptrtoint' || instruction.op === 'inttoptr') return present(operands[0]);
    if (instruction.op === 'ptradd') return builder.value({ op: 'add' }, vectorOf(type), operands);
    if (instruction.op === 'call') {
      const element = `${type.kind === 'float' ? 'f' : 'i'}${bitWidth(type)}`;
      return builder.call(instruction.callee.replace(/\w+$/, `v${LANES}${element}`), vectorOf(type), operands);
    }
    if (DIVISIONS.includes(instruction.op) && mask !== ALL_LANES && type.kind === 'int') {
      const divisor = operand(instruction, 1);
      const isHarmless = divisor.kind === 'constant' && divisor.bits !== constant(type, -1).bits;
      if (!isHarmless) operands[1] = builder.select(mask, present(operands[1]), builder.splat(constant(type, 1)));
    }
    return builder.value(instruction, vectorOf(type), operands);
  }

  private callForEach(call: InstructionOf<'call'>, mask: Value): Value {
    const { builder } = this;
    const { type } = resultOf(call);
    const results = register(vectorOf(type));
    builder.set(results, zeroValue(results.type));
    this.forEachLane(mask, (lane) => {
      const operands = call.operands.map((value) => this.laneOf(value, lane));
      const result = builder.call(call.callee, type, operands);
      builder.set(results, builder.withLane(builder.get(results), lane, result));
    });
    return builder.get(results);
  }

  private load(load: InstructionOf<'load'>, mask: Value): Value {
    const { builder } = this;
    const { type } = resultOf(load);
    const pointer = operand(load, 0);
    const shape = this.divergence.shapeOf(pointer);
    if (shape === UNIFORM) return builder.splat(builder.load(type, this.read(pointer), load.align));
    const whole = (): Value => builder.load(vectorOf(type), this.read(pointer), load.align);
    const gather = (): Value =>
      EACH_LANE.reduce(
        (vector, lane) => {
          const own = this.laneOf(pointer, lane);
          // An idle lane reads the arguments, which is cheaper than a branch around it.
          const address = mask === ALL_LANES ? own : builder.select(builder.lane(mask, lane), own, this.arguments);
          return builder.withLane(vector, lane, builder.load(type, address, load.align));
        },
        zeroValue(vectorOf(type)),
      );
    if (shape !== sizeOf(type)) return gather();
    return mask === ALL_LANES ? whole() : builder.choose(builder.all(mask), vectorOf(type), whole, gather);
  }

  private get arguments(): Value {
    return present(this.parameters[0]);
  }

  private store(store: InstructionOf<'store'>, mask: Value): void {
    const { builder } = this;
    const [value, pointer] = [operand(store, 0), operand(store, 1)];
    const storeLane = (lane: number): void =>
      builder.store(this.laneOf(value, lane), this.laneOf(pointer, lane), store.align);
    const whole = (): void => builder.store(this.vector(value), this.read(pointer), store.align);
    const scatter = (): void => this.forEachLane(mask, storeLane);
    if (store.operands.every((each) => this.divergence.shapeOf(each) === UNIFORM)) storeLane(0);
    else if (this.divergence.shapeOf(pointer) !== sizeOf(value.type)) scatter();
    else if (mask === ALL_LANES) whole();
    else builder.when(builder.all(mask), whole, scatter);
  }

  private laneOf(value: Value, lane: number): Value {
    const { builder } = this;
    const shape = this.divergence.shapeOf(value);
    const kept = this.read(value);
    if (shape === 'varying') return builder.lane(kept, lane, value.type);
    if (shape === UNIFORM) return kept;
    return value.type === PTR ? builder.offset(kept, lane * shape) : builder.binary('add', kept, i32(lane * shape));
  }

  private forEachLane(mask: Value, body: (lane: number) => void): void {
    for (const lane of EACH_LANE) {
      if (mask === ALL_LANES) body(lane);
      else this.builder.when(this.builder.lane(mask, lane), () => body(lane));
    }
  }
}
