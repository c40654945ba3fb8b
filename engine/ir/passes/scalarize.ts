import { present } from '../../expect.ts';
import { llvmIntrinsicName } from '../intrinsics.ts';
import type { BinaryOp, Instruction, InstructionOf, IrFunction, Value } from '../ir.ts';
import { operand, resultOf } from '../rewrite.ts';
import { laneType, memberTypes } from '../type-rules.ts';
import { bitWidth, fieldOffset, intType, sizeOf, type Type } from '../types.ts';
import { undefinedValue } from '../values.ts';
import type { Emitter } from './emitter.ts';
import { withOverflow } from './overflow.ts';
import { changeRepresentation, reemit, type PartsOf } from './retype.ts';
import { alignmentAt } from './split-accesses.ts';

/** Turns every vector, array and struct value into its scalars. The function must take and return scalars. */
export function scalarize(fn: IrFunction): void {
  changeRepresentation(fn, {
    partTypes: (type) => (isCompound(type) ? scalarsOf(type) : undefined),
    constantParts: (value, partsOf) => (value.kind === 'aggregate' ? value.elements.flatMap(partsOf) : []),
    lower,
  });
}

function isCompound(type: Type): boolean {
  return 'element' in type || type.kind === 'struct';
}

function scalarsOf(type: Type): Type[] {
  return isCompound(type) ? memberTypes(type).flatMap(scalarsOf) : [type];
}

function lower(instruction: Instruction, emit: Emitter, partsOf: PartsOf): Value[] {
  const [first = [], second = []] = instruction.operands.map(partsOf);
  switch (instruction.op) {
    case 'freeze':
      return first.map((part) => emit.value({ op: 'freeze' }, part.type, [part]));
    case 'bitcast':
      return regroupBits(emit, first, scalarsOf(resultOf(instruction).type));
    case 'load':
      return piecesOf(resultOf(instruction).type).flatMap(({ offset, type, scalars }) => {
        const access = { ...instruction, align: alignmentAt(instruction.align, offset) };
        const loaded = present(reemit(access, emit, [emit.offset(operand(instruction, 0), offset)], type));
        return regroupBits(emit, [loaded], scalars);
      });
    case 'store': {
      const remaining = [...first];
      for (const { offset, type, scalars } of piecesOf(operand(instruction, 0).type)) {
        const value = regroupBits(emit, remaining.splice(0, scalars.length), [type]);
        const access = { ...instruction, align: alignmentAt(instruction.align, offset) };
        reemit(access, emit, [...value, emit.offset(operand(instruction, 1), offset)]);
      }
      return [];
    }
    case 'extractvalue': {
      const start = firstScalarOf(operand(instruction, 0).type, instruction.indices);
      return first.slice(start, start + scalarsOf(resultOf(instruction).type).length);
    }
    case 'insertvalue':
      return first.toSpliced(
        firstScalarOf(operand(instruction, 0).type, instruction.indices),
        second.length,
        ...second,
      );
    case 'extractelement':
      return [first.reduce((other, lane, index) => ifLane(emit, operand(instruction, 1), index, lane, other))];
    case 'insertelement':
      return first.map((lane, index) => ifLane(emit, operand(instruction, 2), index, operand(instruction, 1), lane));
    case 'shufflevector': {
      const lanes = [...first, ...second];
      return instruction.mask.map((index) => lanes[index] ?? undefinedValue(laneType(resultOf(instruction).type)));
    }
    case 'call':
      return lowerCall(instruction, emit, partsOf);
    default:
      return lanewise(instruction, emit, partsOf);
  }
}

function ifLane(emit: Emitter, chosen: Value, lane: number, value: Value, otherwise: Value): Value {
  if (chosen.kind === 'constant') return chosen.bits === BigInt(lane) ? value : otherwise;
  return lane < 2 ** bitWidth(chosen.type)
    ? emit.select(emit.compare('eq', chosen, lane), value, otherwise)
    : otherwise;
}

function lanewise(instruction: Instruction, emit: Emitter, partsOf: PartsOf): Value[] {
  const { result, op } = instruction;
  if (result?.type.kind !== 'vector' || op === 'atomicrmw') {
    throw emit.unsupported(instruction.op === 'call' ? `'${instruction.callee}'` : `'${op}' of a vector`);
  }
  const operands = instruction.operands.map(partsOf);
  return scalarsOf(result.type).map((type, lane) => {
    const inLane = operands.map((parts) => present(parts[lane] ?? parts[0]));
    return present(reemit(instruction, emit, inLane, type));
  });
}

function lowerCall(call: InstructionOf<'call'>, emit: Emitter, partsOf: PartsOf): Value[] {
  const name = llvmIntrinsicName(call.callee) ?? '';
  const [first = [], second = []] = call.operands.map(partsOf);
  if (name.endsWith('.with.overflow')) {
    const lanes = first.map((left, lane) => withOverflow(emit, name.slice(0, 4), left, present(second[lane])));
    return [...lanes.map(({ value }) => value), ...lanes.map(({ overflows }) => overflows)];
  }
  if (name.startsWith('vector.reduce.')) {
    const operation = name.slice('vector.reduce.'.length);
    const op = REDUCING_OPS.find((each) => each === operation);
    const combine = (left: Value, right: Value): Value =>
      op ? emit.binary(op, left, right) : emit.intrinsic(REDUCING_INTRINSICS[operation] ?? operation, left, right);
    return [[...first, ...second].reduce(combine)];
  }
  return lanewise({ ...call, callee: call.callee.replace(/\.v\d+(?=[ifp]\d)/g, '.') }, emit, partsOf);
}

const REDUCING_OPS: readonly BinaryOp[] = ['add', 'mul', 'and', 'or', 'xor', 'fadd', 'fmul'];
const REDUCING_INTRINSICS: Record<string, string> = {
  fmin: 'minnum',
  fmax: 'maxnum',
  fminimum: 'minimum',
  fmaximum: 'maximum',
};

function firstScalarOf(type: Type, [index, ...deeper]: readonly number[]): number {
  if (index === undefined) return 0;
  const members = memberTypes(type);
  return members.slice(0, index).flatMap(scalarsOf).length + firstScalarOf(present(members[index]), deeper);
}

/** One scalar access to memory, which holds several scalars when a vector packs its lanes as bits. */
interface Piece {
  readonly offset: number;
  readonly type: Type;
  readonly scalars: Type[];
}

function piecesOf(type: Type, offset = 0): Piece[] {
  if (!isCompound(type)) return [{ offset, type, scalars: [type] }];
  if (type.kind === 'vector' && bitWidth(type.element) !== 8 * sizeOf(type.element)) {
    return [{ offset, type: intType(bitWidth(type)), scalars: scalarsOf(type) }];
  }
  return memberTypes(type).flatMap((member, index) =>
    piecesOf(member, offset + (type.kind === 'struct' ? fieldOffset(type, index) : index * sizeOf(member))),
  );
}

/** The same run of bits, lowest first, cut into scalars of another type. Each side has one type. */
function regroupBits(emit: Emitter, parts: Value[], types: Type[]): Value[] {
  const from = present(parts[0]).type;
  if (from === types[0]) return parts;
  const width = bitWidth(from);
  const sources = parts.map((part) => emit.toBits(part));
  return types.map((type, index) => {
    const bits = intType(bitWidth(type));
    const pieces = sources.flatMap((source, position) => {
      const shift = position * width - index * bits.bits;
      if (shift <= -width || shift >= bits.bits) return [];
      return shift < 0 ? emit.resize(emit.lshr(source, -shift), bits) : emit.shl(emit.resize(source, bits), shift);
    });
    return emit.fromBits(pieces.reduce(emit.or), type);
  });
}
