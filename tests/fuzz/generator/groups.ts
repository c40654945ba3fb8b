/** Barriers and group algorithms, in places that all of a work-group or sub-group reaches. */
import { COUNTER_LENGTH, newCounter, update } from './atomics.ts';
import { code, NOTHING, reducible, type Code, type Part } from './code.ts';
import { below, condition, storable } from './expressions.ts';
import type { Options } from './random.ts';
import { deeper, newTemporary, Spread, type Scope } from './scope.ts';
import { block, keep } from './statements.ts';
import { isInteger, U32, type Scalar, type Type } from './types.ts';

const GROUPS = {
  group: { kind: 'group', handle: 'item.get_group()', size: 'size', spread: Spread.none },
  sub_group: { kind: 'sub_group', handle: 'item.get_sub_group()', size: 'lanes', spread: Spread.bySubGroup },
} as const;
type Group = (typeof GROUPS)[keyof typeof GROUPS];

export function groupStatements(scope: Scope): Options<Code> {
  const { random, launch, control } = scope;
  const groups = Object.values(GROUPS).filter(
    ({ kind, spread }) => launch?.local && control <= spread && (kind === 'group' || launch.subGroupSize),
  );
  const [hasGroup, hasSubGroup] = [GROUPS.group, GROUPS.sub_group].map((group) => groups.includes(group));
  const mayMeet = groups.length > 0;
  return {
    share: [mayMeet && scope.nesting > 0 && !scope.sharing && 7, () => share(scope, random.pick(groups))],
    barrier: [mayMeet && 1, () => code`${barrier(scope, random.pick(groups))}`],
    combine: [mayMeet && 4, () => combine(scope, random.pick(groups))],
    vote: [mayMeet && 1, () => vote(scope, random.pick(groups))],
    broadcast: [mayMeet && 2, () => broadcast(scope, random.pick(groups))],
    shuffle: [hasSubGroup && 4, () => shuffle(scope)],
    countLocally: [hasGroup && scope.nesting > 0 && scope.counters.length > 0 && 4, () => countLocally(scope)],
  };
}

/** On the host, the work-item returns here, and is called again when the others have arrived. */
const wait = ({ newName }: Scope, { handle }: Group) => code`WAIT(${handle}, ${newName('')});`;

function barrier(scope: Scope, group: Group): Part {
  return { device: code`sycl::group_barrier(${group.handle});`, host: wait(scope, group) };
}

/** Replaces the value of the variable `name`. */
function collective(scope: Scope, group: Group, algorithm: string, name: string, ...rest: Part[]): Part {
  const call = code`${algorithm}(${group.handle}, ${name}${{ parts: rest.flatMap((each) => [', ', each]) }})`;
  return {
    device: code`${name} = sycl::${call};`,
    host: code`offer(${name});\n${wait(scope, group)}\n${name} = ${call};`,
  };
}

/** Nothing jumps out from between a pair of barriers. */
const enclosed = (scope: Scope): Scope => ({ ...scope, exits: [], nesting: scope.nesting - 1 });

function share(scope: Scope, group: Group) {
  const inner = { ...enclosed(scope), sharing: group.kind };
  const { name, type } = scope.random.pick(scope.variables.filter(({ space }) => ['local', 'global'].includes(space)));
  const onlyShared = {
    ...inner,
    variables: inner.variables.filter((each) => each.name === name || each.space === 'fixed'),
  };
  const read = keep(inner, type, storable({ ...onlyShared, pointers: [], depth: 1 }, type));
  const body = code`${reducible(code`${read}\n`, NOTHING)}${block(inner, 0, 2)}`;
  return code`${barrier(scope, group)}\n${body}${barrier(scope, group)}`;
}

function exchange(scope: Scope, type: Type, spread: Spread, meet: (name: string) => Part, guard: Part = '') {
  const name = newTemporary(scope, type);
  return code`${name} = ${storable(deeper(scope), type)};\n${meet(name)}\n${guard}${keep(scope, type, name, spread)}`;
}

function combine(scope: Scope, group: Group) {
  const { random } = scope;
  const type = random.pick(scope.scalars);
  const operation = `sycl::${random.pick(associativeOperations(type))}<${type.name}>()`;
  const initial = () => storable({ ...scope, spread: group.spread, depth: 0 }, type);
  const [algorithm, spread, ...rest] = random.pick([
    ['reduce_over_group', group.spread, operation],
    ['reduce_over_group', group.spread, operation],
    ['inclusive_scan_over_group', Spread.byItem, operation],
    ['exclusive_scan_over_group', Spread.byItem, initial(), operation],
  ] as const);
  return exchange(scope, type, spread, (name) => collective(scope, group, algorithm, name, ...rest));
}

function associativeOperations(type: Scalar) {
  return [
    ...['minimum', 'maximum'],
    ...(isInteger(type) ? ['bit_and', 'bit_or', 'bit_xor'] : []),
    ...(type.kind === 'unsigned' ? ['plus', 'plus', ...(type.size >= 4 ? ['multiplies'] : [])] : []),
  ];
}

function vote(scope: Scope, group: Group) {
  const name = newTemporary(scope, { ...U32, name: 'bool' });
  const meeting = collective(scope, group, `${scope.random.pick(['any', 'all', 'none'])}_of_group`, name);
  return code`${name} = ${condition(deeper(scope))};\n${meeting}\n${keep(scope, U32, `u32(${name})`, group.spread)}`;
}

const movable = ({ random, scalars, structs }: Scope) =>
  random.pick([...scalars, ...structs.filter(({ size }) => size <= 16)]);

function broadcast(scope: Scope, group: Group) {
  const source = code`${below({ ...scope, spread: group.spread }, 512)} % ${group.size}`;
  const meet = (name: string) => collective(scope, group, 'group_broadcast', name, source);
  return exchange(scope, movable(scope), group.spread, meet);
}

/** What comes from outside the sub-group is unspecified, and is not kept. */
function shuffle(scope: Scope) {
  const { random } = scope;
  const distance = random.between(1, 3);
  const [algorithm, argument, guard] = random.pick<[string, Part, string]>([
    ['select_from_group', code`${below(scope, 64)} % lanes`, ''],
    ['shift_group_left', distance, `if (lane + ${distance} < lanes) `],
    ['shift_group_right', distance, `if (lane >= ${distance}) `],
    ['permute_group_by_xor', `lanes % 4 == 0 ? ${distance} : 0`, ''],
  ]);
  const meet = (name: string) => collective(scope, GROUPS.sub_group, algorithm, name, argument);
  return exchange(scope, movable(scope), Spread.byItem, meet, guard);
}

function countLocally(scope: Scope) {
  const counter = newCounter(scope, 'local');
  const { name, type } = counter;
  scope.declarations.push({ kind: 'local', name, type, count: COUNTER_LENGTH });
  const inner = { ...enclosed(scope), counters: [counter] };
  const meet = () => barrier(scope, GROUPS.group);
  const total = code`${name}[${below({ ...scope, spread: Spread.none }, COUNTER_LENGTH)}]`;
  return code`if (rank == 0) ${name}[0] = 1, ${name}[1] = 5, ${name}[2] = 1000;
${meet()}
${update(inner, counter)}
${block(inner, 0, 1)}${meet()}
${keep(scope, type, total, Spread.none)}
${meet()}`;
}
