/** Blocks, and the statements that change data. */
import { atomicStatements } from './atomics.ts';
import { code, joined, NOTHING, reducible, type Code, type Part } from './code.ts';
import { controlStatements } from './control-flow.ts';
import { below, call, converted, expression, storable } from './expressions.ts';
import { groupStatements } from './groups.ts';
import { address, pointerPlace, targets, writablePlaces } from './places.ts';
import { deeper, Spread, type Scope } from './scope.ts';
import { isInteger, U8, type Scalar, type Type } from './types.ts';

export function block(scope: Scope, least = 1, most = 2): Code {
  const statements = scope.random.several(least, most, () => reducible(code`${statement(scope)}\n`, NOTHING));
  return joined(statements, '');
}

/** Keeps a value that differs by `spread`, in a variable that may differ as much. */
export function keep(scope: Scope, type: Type, value: Part, spread: Spread = Spread.byItem): Code {
  const places = writablePlaces(scope).filter(
    (place) => place.spread >= spread && (type.kind === 'struct' ? place.type === type : place.type.kind !== 'struct'),
  );
  if (places.length === 0) return code`(void)${value};`;
  const place = scope.random.pick(places);
  if (type.kind === 'struct') return code`${place.spell()} = ${value};`;
  const result = converted(scope, type, place.type as Scalar, () => code`${value}`);
  return code`${place.spell()} = ${place.type.kind === 'float' ? code`tame(${result})` : result};`;
}

function statement(scope: Scope): Code {
  const { random, pointers } = scope;
  const places = writablePlaces(scope);
  const integers = places.filter(({ type }) => isInteger(type));
  const arrays = integers.filter(({ array, isAddressable }) => array && isAddressable);
  const helpers = scope.helpers.filter((helper) =>
    helper.pointers.every((pointer) => !(pointer.writes && scope.sharing) && targets(scope, pointer).length > 0),
  );
  return random.choose({
    assign: [8, () => assignment(scope, random.pick(places))],
    accumulate: [integers.length > 0 && 8, () => accumulation(scope, random.pick(integers))],
    bytes: [arrays.length > 0 && 1, () => bulkChange(scope, random.pick(arrays))],
    point: [pointers.length > 0 && 3, () => repointing(scope, random.pick(pointers))],
    call: [helpers.length > 0 && 3, () => helperCall(scope, random.pick(helpers))],
    ...controlStatements(scope),
    ...atomicStatements(scope),
    ...groupStatements(scope),
  });
}

function assignment(scope: Scope, { type, spread, spell }) {
  return code`${spell()} = ${storable({ ...scope, spread }, type)};`;
}

/** Unlike an assignment, it does not hide what earlier statements did. */
function accumulation(scope: Scope, { type, spread, spell, isAddressable }) {
  // Only these cannot overflow an `int` that they are promoted to.
  const maySum = type.size < 4 || (type.kind === 'unsigned' && isAddressable);
  const operator = scope.random.pick(maySum ? ['+=', '-=', '^='] : ['^=']);
  return code`${spell()} ${operator} ${expression({ ...scope, spread }, type)};`;
}

function bulkChange(scope: Scope, { type, array }) {
  const half = Math.ceil(array.length / 2);
  const start = () => code`${array.spell()} + ${below(scope, array.length - half + 1)}`;
  const bytes = code`${below(scope, half + 1)} * sizeof(${type.name})`;
  return scope.random.chance(0.5)
    ? code`std::memmove(${start()}, ${start()}, ${bytes});`
    : code`std::memset(${start()}, ${expression(deeper(scope), U8)}, ${bytes});`;
}

function repointing(scope: Scope, pointer) {
  return code`${pointerPlace(scope, pointer)} = ${address(scope, pointer)};`;
}

function helperCall(scope: Scope, helper) {
  return keep(scope, helper.result, call(deeper(scope), helper));
}
