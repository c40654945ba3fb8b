/**
 * A local accessor's place and row length are kernel arguments, where a hand-written shader would have constants. They
 * seldom change between launches, so a shader may be made for their values.
 */
import { accessesOf } from '../../../ir/analysis/accesses.ts';
import { PointerOrigins } from '../../../ir/analysis/pointer-origins.ts';
import type { IrFunction, Register, Value } from '../../../ir/ir.ts';
import { definitionsOf, instructionsOf, operand } from '../../../ir/rewrite.ts';
import { I32 } from '../../../ir/types.ts';

const ADDRESS_ARITHMETIC: readonly string[] = ['ptradd', 'add', 'mul', 'shl', 'and'];

/** The loads of arguments that addresses in local memory are computed from, each with the index of its word. */
export function localLayoutLoads(kernel: IrFunction): Map<Register, number> {
  const origins = new PointerOrigins(kernel);
  const definitions = definitionsOf(kernel);
  const isOnlyIn = (pointer: Value, space: string): boolean => [...origins.spacesOf(pointer)].join() === space;
  const pointers = instructionsOf(kernel)
    .flatMap(accessesOf)
    .map(({ pointer }) => pointer);
  const ingredients = new Set(pointers.filter((pointer) => isOnlyIn(pointer, 'local')));

  const loads = new Map<Register, number>();
  for (const value of ingredients) {
    const definition = value.kind === 'register' ? definitions.get(value) : undefined;
    if (!definition?.result) continue;
    if (ADDRESS_ARITHMETIC.includes(definition.op)) for (const each of definition.operands) ingredients.add(each);
    if (definition.op !== 'load' || value.type !== I32 || !isOnlyIn(operand(definition, 0), 'arguments')) continue;
    const offset = origins.offsetOf(operand(definition, 0));
    if (offset !== undefined) loads.set(definition.result, offset / 4);
  }
  return loads;
}
