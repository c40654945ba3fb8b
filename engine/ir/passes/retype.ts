import { present } from '../../expect.ts';
import type { Instruction, IrFunction, Register, Value } from '../ir.ts';
import { operand, replaceUses, resultOf } from '../rewrite.ts';
import type { Type } from '../types.ts';
import { register, undefinedValue } from '../values.ts';
import { integer, lowerInstructions, type Emitter } from './emitter.ts';

export type PartsOf = (value: Value) => Value[];

/** How to get rid of some types by holding each of their values in others, its parts. */
export interface Representation {
  /** Undefined for a type that stays. */
  partTypes(type: Type): Type[] | undefined;
  constantParts(value: Value, partsOf: PartsOf): Value[];
  /**
   * Emits an instruction that has such a result or operand, and gives the parts of its result. A value whose type stays
   * is its own one part. Phis and selects on one condition never come here.
   */
  lower(instruction: Instruction, emit: Emitter, partsOf: PartsOf): Value[];
}

export function changeRepresentation(fn: IrFunction, representation: Representation): void {
  // A use may come before its definition, so parts start as stand-ins.
  const standIns = new Map<Register, Register[]>();
  const replacements = new Map<Register, Value>();
  const partsOf: PartsOf = (value) => {
    const types = representation.partTypes(value.type);
    if (!types) return [value];
    if (value.kind === 'undefined') return types.map(undefinedValue);
    if (value.kind !== 'register') return representation.constantParts(value, partsOf);
    const parts = standIns.get(value) ?? types.map((type) => register(type));
    standIns.set(value, parts);
    return parts;
  };

  const partwise = (instruction: Instruction, emit: Emitter): Value[] =>
    partsOf(resultOf(instruction)).map(({ type }, index) => {
      const part = (value: Value): Value => present(partsOf(value)[index]);
      if (instruction.op !== 'phi') {
        return emit.select(operand(instruction, 0), part(operand(instruction, 1)), part(operand(instruction, 2)));
      }
      const result = register(type, resultOf(instruction).name);
      emit.append({ op: 'phi', incoming: [...instruction.incoming], result, operands: instruction.operands.map(part) });
      return result;
    });

  lowerInstructions(fn, (instruction, emit) => {
    const { op, operands, result } = instruction;
    if (![result, ...operands].some((value) => value && representation.partTypes(value.type))) return undefined;
    const isPartwise = op === 'phi' || (op === 'select' && operand(instruction, 0).type.kind === 'int');
    const parts = isPartwise ? partwise(instruction, emit) : representation.lower(instruction, emit, partsOf);
    for (const [index, standIn] of (result ? partsOf(result) : []).entries()) {
      if (standIn.kind === 'register') replacements.set(standIn, present(parts[index]));
    }
    return 'drop';
  });
  fn.parameters = fn.parameters.flatMap((parameter) => partsOf(parameter).filter((part) => part.kind === 'register'));
  replaceUses(fn, replacements);
}

/** The instruction once more, on other operands and with another type of result. */
export function reemit(instruction: Instruction, emit: Emitter, operands: Value[], type?: Type): Value | undefined {
  const result = instruction.result && register(type ?? instruction.result.type, instruction.result.name);
  emit.append({ ...instruction, operands, result });
  return result;
}

/**
 * Holds each value in one integer, with the same low bits, and changes the signature to match. Where `lower` gives
 * undefined, the instruction works on the new type as it is.
 */
export function replaceTypes(
  fn: IrFunction,
  newTypeOf: (type: Type) => Type,
  lower: (instruction: Instruction, emit: Emitter, converted: (value: Value) => Value) => Value | 'drop' | undefined,
): void {
  changeRepresentation(fn, {
    partTypes: (type) => (newTypeOf(type) === type ? undefined : [newTypeOf(type)]),
    constantParts: (value) => (value.kind === 'constant' ? [integer(newTypeOf(value.type), value.bits)] : []),
    lower(instruction, emit, partsOf) {
      const converted = (value: Value): Value => present(partsOf(value)[0]);
      const { operands, result } = instruction;
      const outcome =
        lower(instruction, emit, converted) ??
        reemit(instruction, emit, operands.map(converted), result && newTypeOf(result.type));
      return typeof outcome === 'object' ? [outcome] : [];
    },
  });
  fn.returnType = newTypeOf(fn.returnType);
}
