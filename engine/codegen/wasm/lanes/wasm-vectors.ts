/**
 * Cuts the lanes' vectors into parts of four, and keeps a truth value in all 32 bits of its lane, as wasm does. LLVM
 * would narrow a mask wherever it crosses from one block to another, and widen it again at each use.
 */
import { present } from '../../../expect.ts';
import { llvmIntrinsicName } from '../../../ir/intrinsics.ts';
import type { Instruction, IrFunction, Value } from '../../../ir/ir.ts';
import type { Emitter } from '../../../ir/passes/emitter.ts';
import { changeRepresentation, type PartsOf, reemit } from '../../../ir/passes/retype.ts';
import { operand, resultOf } from '../../../ir/rewrite.ts';
import { laneType } from '../../../ir/type-rules.ts';
import { bitWidth, I1, I32, sizeOf, type SequenceType, type Type } from '../../../ir/types.ts';
import { i32, zeroValue } from '../../../ir/values.ts';

export const LANES_IN_A_PART = 4;

export const WasmIntrinsic = {
  select: 'llvm.wasm.bitselect.v4i32',
  bits: 'llvm.wasm.bitmask.v4i32',
} as const;

const partOf = (element: Type): SequenceType => ({ kind: 'vector', length: LANES_IN_A_PART, element });
const held = (element: Type): Type => (element === I1 ? I32 : element);
const isMask = ({ type }: Value): boolean => type.kind === 'vector' && type.element === I1;
const WORDS = partOf(I32);

/** The vectors must be as `LaneBuilder` makes them: a shuffle is a splat, and the index of a lane is a constant. */
export function fitToWasmVectors(fn: IrFunction): void {
  changeRepresentation(fn, {
    partTypes: (type) =>
      type.kind === 'vector'
        ? new Array<Type>(type.length / LANES_IN_A_PART).fill(partOf(held(type.element)))
        : undefined,
    constantParts(value) {
      const elements = (value.kind === 'aggregate' ? value.elements : []).map((each) =>
        each.type === I1 && each.kind === 'constant' ? i32(-Number(each.bits)) : each,
      );
      return Array.from({ length: elements.length / LANES_IN_A_PART }, (_, part) => ({
        kind: 'aggregate',
        type: partOf(held(laneType(value.type))),
        elements: elements.slice(part * LANES_IN_A_PART, (part + 1) * LANES_IN_A_PART),
      }));
    },
    lower,
  });
}

function lower(instruction: Instruction, emit: Emitter, partsOf: PartsOf): Value[] {
  const first = partsOf(operand(instruction, 0));
  const addressOf = (pointer: Value, { type }: Value, part: number): Value =>
    part === 0 ? pointer : emit.value({ op: 'ptradd' }, pointer.type, [pointer, i32(part * sizeOf(type))], ['nuw']);
  const laneIndex = (): [part: number, lane: Value] => {
    const index = instruction.operands.at(-1);
    const lane = index?.kind === 'constant' ? Number(index.bits) : NaN;
    return [Math.floor(lane / LANES_IN_A_PART), i32(lane % LANES_IN_A_PART)];
  };
  switch (instruction.op) {
    case 'load':
      return partsOf(resultOf(instruction)).map((each, part) =>
        emit.load(each.type, addressOf(operand(instruction, 0), each, part), instruction.align),
      );
    case 'store':
      first.forEach((each, part) =>
        emit.store(each, addressOf(operand(instruction, 1), each, part), instruction.align),
      );
      return [];
    case 'extractelement': {
      const [part, lane] = laneIndex();
      return [present(reemit(instruction, emit, [present(first[part]), lane]))];
    }
    case 'insertelement': {
      const [part, lane] = laneIndex();
      const [vector, scalar] = [present(first[part]), operand(instruction, 1)];
      const element = emit.resize(scalar, held(scalar.type), 'sext');
      return first.with(part, emit.value(instruction, vector.type, [vector, element, lane]));
    }
    case 'shufflevector': {
      const source = present(first[0]);
      const mask = instruction.mask.slice(0, LANES_IN_A_PART);
      const splat = emit.value({ op: 'shufflevector', mask }, source.type, [source, source]);
      return first.map(() => splat);
    }
    default:
      if (resultOf(instruction).type.kind !== 'vector') return [summarize(instruction, emit, first)];
      return first.map((_, part) =>
        lowerPart(
          instruction,
          emit,
          instruction.operands.map((value) => partsOf(value)[part] ?? value),
        ),
      );
  }
}

/** Whether any or all lanes of a mask are set, or its lanes as bits. */
function summarize(instruction: Instruction, emit: Emitter, parts: readonly Value[]): Value {
  if (instruction.op === 'call') {
    const isAny = llvmIntrinsicName(instruction.callee) === 'vector.reduce.or';
    const joined = parts.reduce((left, right) => emit.binary(isAny ? 'or' : 'and', left, right));
    // wasm has instructions for these, but LLVM crashes on some masks that it finds under them.
    const set = emit.call(WasmIntrinsic.bits, I32, [joined]);
    return isAny ? emit.compare('ne', set, 0) : emit.compare('eq', set, 2 ** LANES_IN_A_PART - 1);
  }
  const bits = parts.map((each, part) => emit.shl(emit.call(WasmIntrinsic.bits, I32, [each]), part * LANES_IN_A_PART));
  return emit.resize(bits.reduce(emit.or), resultOf(instruction).type);
}

function lowerPart(instruction: Instruction, emit: Emitter, parts: Value[]): Value {
  const result = resultOf(instruction);
  const element = laneType(result.type);
  if (instruction.op === 'select' && bitWidth(held(element)) === 32) return selectBits(emit, parts);
  if (isMask(result) && ['and', 'or', 'xor'].includes(instruction.op)) return emit.value(instruction, WORDS, parts);

  const operands = parts.map((part, index) =>
    isMask(operand(instruction, index))
      ? emit.value({ op: 'icmp', predicate: 'slt' }, partOf(I1), [part, zeroValue(WORDS)])
      : part,
  );
  const operation =
    instruction.op === 'call'
      ? { ...instruction, callee: instruction.callee.replace(/\.v\d+/, `.v${LANES_IN_A_PART}`) }
      : instruction;
  const value = emit.value(operation, partOf(element), operands);
  return isMask(result) ? emit.cast('sext', value, WORDS) : value;
}

function selectBits(emit: Emitter, parts: readonly Value[]): Value {
  const [mask, ifTrue, ifFalse] = [present(parts[0]), present(parts[1]), present(parts[2])];
  if (ifFalse.kind === 'undefined') return ifTrue;
  const words = (value: Value): Value => emit.cast('bitcast', value, WORDS);
  const chosen = isFilledWith(ifFalse, 0)
    ? emit.and(mask, words(ifTrue))
    : isFilledWith(ifTrue, -1)
      ? emit.or(mask, words(ifFalse))
      : emit.call(WasmIntrinsic.select, WORDS, [words(ifTrue), words(ifFalse), mask]);
  return emit.cast('bitcast', chosen, ifTrue.type);
}

function isFilledWith(value: Value, word: number): boolean {
  const { bits } = i32(word);
  return value.kind === 'aggregate' && value.elements.every((each) => each.kind === 'constant' && each.bits === bits);
}
