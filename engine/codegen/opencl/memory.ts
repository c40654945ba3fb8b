/** Loads, stores and atomics. Those of OpenCL 1.2 are relaxed, so fences give them their order. */
import { bitWidth } from '../../ir/types.ts';
import { passesArgumentsByValue } from '../native/abi.ts';
import { signed, type ExpressionOf } from './arithmetic.ts';
import { partsOf, type MemoryAccess, type OpenClFunction } from './prepare.ts';
import { atom, call, cast, infix, memoryTypeName, signedTypeName, typeName, type Expression } from './syntax.ts';

export const ALL_MEMORY = 'CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE';
export const FENCE = `mem_fence(${ALL_MEMORY});`;

/** The `uchar` pointer to each address space. */
export const BASES = { global: 'heap', local: 'local_memory', private: 'frame', arguments: 'arguments' } as const;

export function accessExpression(access: MemoryAccess, owner: OpenClFunction, expressionOf: ExpressionOf): Expression {
  const { space, offset, values, type, ordering, isVolatile } = partsOf(access, owner);
  const argumentsSpace = owner.kernel && passesArgumentsByValue(owner.kernel) ? 'private' : 'global';
  const qualifiers = `${ordering || isVolatile ? 'volatile ' : ''}${space === 'arguments' ? argumentsSpace : space}`;
  const pointerTo = (pointee: string): Expression =>
    cast(`${qualifiers} ${pointee} *`, infix(atom(BASES[space]), '+', expressionOf(offset)));

  if (access.op === 'load' || access.op === 'store') {
    const place = `*${pointerTo(memoryTypeName(type)).text}`;
    return atom([place, ...values.map((value) => expressionOf(value).text)].join(' = '));
  }
  const operation = access.op === 'cmpxchg' ? 'cmpxchg' : access.operation;
  const name = `${bitWidth(type) === 64 ? 'atom' : 'atomic'}_${operation.replace(/^u/, '')}`;
  if (operation !== 'min' && operation !== 'max')
    return call(name, pointerTo(typeName(type)), ...values.map(expressionOf));
  const old = call(name, pointerTo(signedTypeName(type)), ...values.map((value) => signed(value, expressionOf)));
  return cast(typeName(type), old);
}
