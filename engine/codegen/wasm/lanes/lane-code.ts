/** The instructions of a block, for all lanes at once. */
import { present } from '../../../expect.ts';
import { UNIFORM } from '../../../ir/analysis/divergence.ts';
import { accessesOf } from '../../../ir/analysis/accesses.ts';
import { FLOAT_PRIMITIVES, llvmIntrinsicName } from '../../../ir/intrinsics.ts';
import { DIVISIONS, type Instruction, type InstructionOf, type Value } from '../../../ir/ir.ts';
import { operand, resultOf } from '../../../ir/rewrite.ts';
import { bitWidth, I1, I32, intType, PTR, sizeOf } from '../../../ir/types.ts';
import { constant, i32, register, zeroValue } from '../../../ir/values.ts';
import type { LaneBuilder } from './lane-builder.ts';
import type { LaneValues } from './lane-values.ts';
import { withoutPromises } from './shapes.ts';

export const SHIFTS: readonly string[] = ['shl', 'lshr', 'ashr'];
const VECTOR_INTRINSICS: readonly unknown[] = [
  ...FLOAT_PRIMITIVES,
  ...['abs', 'smin', 'smax', 'umin', 'umax', 'fshl', 'fshr', 'uadd.sat', 'usub.sat'],
];

export function hasVectorForm(callee: string): boolean {
  return VECTOR_INTRINSICS.includes(llvmIntrinsicName(callee));
}

/** Whether it would do harm under a mask of no lanes. */
export function needsALane(instruction: Instruction): boolean {
  if (instruction.op === 'call') return !hasVectorForm(instruction.callee);
  return instruction.op === 'fence' || DIVISIONS.includes(instruction.op) || accessesOf(instruction).length > 0;
}

function makesPoison({ op, operands }: Instruction): boolean {
  return op === 'fptosi' || op === 'fptoui' || (SHIFTS.includes(op) && operands[1]?.kind !== 'constant');
}

/**
 * Lanes outside `mask` compute junk, and are kept from memory, division and calls. The junk is never poison, since
 * `fitToWasmVectors` chooses between lanes with bitwise operations.
 */
export class LaneCode {
  constructor(
    private readonly builder: LaneBuilder,
    private readonly values: LaneValues,
  ) {}

  emit(instruction: Instruction, mask: Value): void {
    const { builder, values } = this;
    const { result } = instruction;
    builder.location = instruction.location;
    if (instruction.op === 'store') this.store(instruction, mask);
    else if (instruction.op === 'atomicrmw') this.forEachLane(instruction, mask);
    else if (!result) builder.append({ ...instruction, operands: [] });
    else {
      const varies = values.shapeOf(result) === 'varying';
      const value = varies ? this.widen(instruction, mask) : this.forFirstLane(instruction, mask);
      values.define(result, makesPoison(instruction) ? builder.freeze(value) : value, mask);
    }
  }

  private forFirstLane(instruction: Instruction, mask: Value): Value {
    const { builder, values } = this;
    const result = resultOf(instruction);
    if (instruction.op === 'alloca')
      return builder.value({ ...instruction, size: builder.width * Number(values.shapeOf(result)) }, PTR, []);
    const operands = instruction.operands.map((value) => values.read(value));
    if (mask === builder.allLanes) return builder.value(instruction, result.type, operands, instruction.flags);
    return builder.value(withoutPromises(instruction), result.type, operands);
  }

  private widen(instruction: Instruction, mask: Value): Value {
    const { builder, values } = this;
    if (instruction.op === 'load') return this.load(instruction, mask);
    if (instruction.op === 'call' && !hasVectorForm(instruction.callee)) return this.collect(instruction, mask);
    const { type } = resultOf(instruction);
    const operands = instruction.operands.map((value) =>
      instruction.op === 'call' && value.type === I1 ? constant(I1, 0) : values.vector(value),
    );
    if (instruction.op === 'ptrtoint' || instruction.op === 'inttoptr') return present(operands[0]);
    if (instruction.op === 'ptradd') return builder.value({ op: 'add' }, builder.vectorOf(type), operands);
    if (instruction.op === 'call') {
      const suffix = `v${builder.width}${type.kind === 'float' ? 'f' : 'i'}${bitWidth(type)}`;
      return builder.call(instruction.callee.replace(/\w+$/, suffix), builder.vectorOf(type), operands);
    }
    if (DIVISIONS.includes(instruction.op) && mask !== builder.allLanes && type.kind === 'int') {
      const divisor = operand(instruction, 1);
      const isHarmless = divisor.kind === 'constant' && divisor.bits !== constant(type, -1).bits;
      if (!isHarmless) operands[1] = builder.select(mask, present(operands[1]), builder.splat(constant(type, 1)));
    }
    return builder.value(instruction, builder.vectorOf(type), operands);
  }

  private load(load: InstructionOf<'load'>, mask: Value): Value {
    const { builder, values } = this;
    const { type } = resultOf(load);
    const vector = builder.vectorOf(type);
    const pointer = operand(load, 0);
    const shape = values.shapeOf(pointer);
    if (shape === UNIFORM) return builder.splat(builder.load(type, values.read(pointer), load.align));
    if (shape === sizeOf(type)) {
      const whole = (): Value => builder.load(vector, values.read(pointer), load.align);
      if (mask === builder.allLanes) return whole();
      return builder.choose(builder.all(mask), vector, whole, () => this.collect(load, mask));
    }
    // An idle lane reads the arguments, which is cheaper than a branch around it.
    const safe =
      mask !== builder.allLanes &&
      builder.select(mask, values.vector(pointer), builder.splat(present(values.parameters[0])));
    return builder.eachLane.reduce((gathered, lane) => {
      const address = safe ? builder.lane(safe, i32(lane), PTR) : values.inLane(pointer, i32(lane));
      return builder.withLane(gathered, lane, builder.load(type, address, load.align));
    }, zeroValue(vector));
  }

  private store(store: InstructionOf<'store'>, mask: Value): void {
    const { builder, values } = this;
    const [value, pointer] = [operand(store, 0), operand(store, 1)];
    const whole = (): void => builder.store(values.vector(value), values.read(pointer), store.align);
    const scatter = (): void => this.forEachLane(store, mask);
    if (store.operands.every((each) => values.shapeOf(each) === UNIFORM)) this.inLane(store, i32(0));
    else if (values.shapeOf(pointer) !== sizeOf(value.type)) scatter();
    else if (mask === builder.allLanes) whole();
    else builder.when(builder.all(mask), whole, scatter);
  }

  private forEachLane(instruction: Instruction, mask: Value): void {
    if (mask !== this.builder.allLanes) this.loopOverLanes(instruction, mask);
    else for (const lane of this.builder.eachLane) this.inLane(instruction, i32(lane));
  }

  private inLane(instruction: Instruction, lane: Value): void {
    const operands = instruction.operands.map((value) => this.values.inLane(value, lane));
    this.builder.append({ ...instruction, operands, result: instruction.result && register(instruction.result.type) });
  }

  /** The results of the running lanes, and junk for the others. */
  private collect(instruction: Instruction, mask: Value): Value {
    const { builder } = this;
    const { type } = resultOf(instruction);
    const results = builder.scratchSlot(instruction.operands.length);
    this.loopOverLanes(instruction, mask, results);
    return builder.freeze(builder.load(builder.vectorOf(type), results, sizeOf(type)));
  }

  /** A loop keeps the code small. Varying operands and results pass through memory, since the lane is a variable. */
  private loopOverLanes(instruction: Instruction, mask: Value, results?: Value): void {
    const { builder, values } = this;
    const slots = instruction.operands.map((value, index) => {
      const slot = values.shapeOf(value) === 'varying' ? builder.scratchSlot(index) : undefined;
      if (slot) builder.store(values.read(value), slot, sizeOf(value.type));
      return slot;
    });
    const remaining = register(I32);
    builder.set(remaining, builder.cast('zext', builder.cast('bitcast', mask, intType(builder.width)), I32));
    builder.repeat(() => {
      const bits = builder.get(remaining);
      const lane = builder.call('llvm.cttz.i32', I32, [bits, constant(I1, 1)]);
      const within = (slot: Value, { type }: Value): Value =>
        builder.offset(slot, builder.binary('mul', lane, i32(sizeOf(type))));
      const operands = instruction.operands.map((value, index) => {
        const slot = slots[index];
        return slot ? builder.load(value.type, within(slot, value)) : values.inLane(value, lane);
      });
      const result = instruction.result && register(instruction.result.type);
      builder.append({ ...instruction, operands, result });
      if (result && results) builder.store(result, within(results, result));
      const rest = builder.binary('and', bits, builder.binary('sub', bits, i32(1)));
      builder.set(remaining, rest);
      return builder.compare('ne', rest, i32(0));
    });
  }
}
