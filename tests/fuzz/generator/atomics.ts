/** Atomic operations whose outcome does not depend on the order of the work-items. */
import { code, type Code } from './code.ts';
import { below, storable } from './expressions.ts';
import { writablePlaces } from './places.ts';
import type { Options } from './random.ts';
import { deeper, newTemporary, type Counter, type Scope } from './scope.ts';
import { keep } from './statements.ts';
import { isInteger, U32, type Scalar } from './types.ts';

export const COUNTER_LENGTH = 3;

export function newCounter(scope: Scope, space: Counter['space']): Counter {
  const type = scope.random.pick([U32, ...scope.scalars.filter(({ size }) => size >= 4)]);
  const updates = [...operationsOn(type), ...(type === U32 ? ['multiply', 'ticket'] : [])];
  return { name: scope.newName('counter'), type, space, update: scope.random.pick(updates) };
}

export function atomicStatements(scope: Scope): Options<Code> {
  const { random, counters } = scope;
  const owned = writablePlaces(scope).filter(
    ({ type, space, isAddressable }) =>
      (space === 'local' || space === 'global') && isAddressable && type.kind !== 'struct' && type.size >= 4,
  );
  return {
    count: [counters.length > 0 && 5, () => update(scope, random.pick(counters))],
    ownAtomic: [counters.length > 0 && owned.length > 0 && 3, () => uncontended(scope, random.pick(owned))],
  };
}

function operationsOn(type: Scalar) {
  return ['add', 'sub', 'min', 'max', ...(isInteger(type) ? ['and', 'or', 'xor'] : [])];
}

function reference({ random }: Scope, space: string, object: Code) {
  return code`atomic<${random.pick([space, 'generic'])}_space>(${object})`;
}

export function update(scope: Scope, { name, type, space, update }: Counter) {
  const element = (index: Code | number) => reference(scope, space, code`${name}[${index}]`);
  // The tickets that are handed out are the same, whoever gets them.
  if (update === 'ticket') return code`${element(1)}.fetch_xor(${element(0)}.fetch_add(1) * 0x9e3779b9);`;
  const counter = element(below(scope, COUNTER_LENGTH));
  if (update === 'multiply') return code`multiply_by_exchange(${counter}, ${storable(deeper(scope), type)} | 1);`;
  // Sums of small whole numbers are exact in any order.
  const isFloatSum = type.kind === 'float' && (update === 'add' || update === 'sub');
  return code`${counter}.fetch_${update}(${isFloatSum ? below(scope, 4) : storable(deeper(scope), type)});`;
}

/** With no other work-item there, the old value is known too. */
function uncontended(scope: Scope, { type, space, spell }) {
  const { random } = scope;
  const object = reference(scope, space, spell());
  const value = storable(deeper(scope), type);
  const old = newTemporary(scope, type);
  const operations = isInteger(type) ? operationsOn(type) : ['min', 'max'];
  const action = random.choose({
    fetch: [3, () => code`${old} = ${object}.fetch_${random.pick(operations)}(${value});`],
    exchange: [1, () => code`${old} = ${object}.exchange(${value});`],
    loadAndStore: [1, () => code`${old} = ${object}.load();\n${object}.store(${value});`],
    compareExchange: [
      2,
      () => {
        const expected = random.chance(0.5) ? spell() : storable(deeper(scope), type);
        return code`${old} = ${expected};\n${object}.compare_exchange_strong(${old}, ${value});`;
      },
    ],
  });
  return code`${action}\n${keep(scope, type, old)}`;
}
