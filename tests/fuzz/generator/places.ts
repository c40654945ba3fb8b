/** What can be read, written or pointed at: variables, their members and elements, and the targets of pointers. */
import { code, reducible, type Code, type Part } from './code.ts';
import { below, condition } from './expressions.ts';
import { product, shallow, Spread, type Pointer, type Scope, type Variable } from './scope.ts';
import type { Type } from './types.ts';

export interface Place {
  readonly type: Type;
  readonly spread: Spread;
  /** None behind a pointer. */
  readonly space?: Variable['space'];
  readonly isAddressable: boolean;
  /** For an element of a member array: that array. */
  readonly array?: { readonly length: number; readonly spell: () => Code };
  readonly spell: () => Code;
}

export const MOST_ROUNDS = 24;
export const inputLength = (items: number) => 2 * items + MOST_ROUNDS;

export function readablePlaces(scope: Scope) {
  return placesIn(scope, scope.variables, scope.pointers, true).filter(({ spread }) => spread <= scope.spread);
}

export function writablePlaces(scope: Scope) {
  const spaces = scope.sharing ? ['private'] : ['private', 'local', 'global'];
  const variables = scope.variables.filter(({ space, spread }) => spaces.includes(space) && spread >= scope.control);
  return placesIn(scope, variables, scope.sharing ? [] : scope.pointers.filter(({ writes }) => writes), false);
}

/** What a pointer of this kind may hold, if there is anything. */
export function targets(scope: Scope, { type, writes }: Omit<Pointer, 'name'>) {
  const variables = scope.variables.filter(({ space, spread }) =>
    space === 'input' ? !writes : space !== 'fixed' && spread === Spread.byItem,
  );
  const pointers = scope.pointers.filter((pointer) => pointer.writes || !writes);
  return placesIn(scope, variables, pointers, false).filter((place) => place.type === type && place.isAddressable);
}

export function address(scope: Scope, pointer: Omit<Pointer, 'name'>): Code {
  const one = () => code`&${scope.random.pick(targets(scope, pointer)).spell()}`;
  if (scope.random.chance(0.4)) return one();
  const [first, second] = [one(), one()];
  return reducible(code`(${condition(shallow(scope))} ? ${first} : ${second})`, first, second);
}

export function pointerPlace(scope: Scope, { name, length }: Pointer): Part {
  return length ? code`${name}[${below(scope, length)}]` : name;
}

function placesIn(scope: Scope, variables: readonly Variable[], pointers: readonly Pointer[], mayShare: boolean) {
  const roots: Place[] = [
    ...variables.map((variable) => ({
      ...variable,
      isAddressable: true,
      spell: () => elementOf(scope, variable, mayShare),
    })),
    ...pointers.map((pointer) => ({
      type: pointer.type,
      spread: Spread.byItem,
      isAddressable: true,
      spell: () => code`(*${pointerPlace(scope, pointer)})`,
    })),
  ];
  return roots.flatMap((root) => withMembers(scope, root));
}

function withMembers(scope: Scope, whole: Place): Place[] {
  if (whole.type.kind !== 'struct') return [whole];
  const members = whole.type.fields.flatMap(({ name, type, length, isAddressable }) => {
    const member = () => code`${whole.spell()}.${name}`;
    const array = length ? { length, spell: member } : undefined;
    const spell = length ? () => code`${member()}[${below(scope, length)}]` : member;
    return withMembers(scope, { ...whole, type, isAddressable, array, spell });
  });
  return [whole, ...members];
}

function elementOf(scope: Scope, { name, space }: Variable, mayShare: boolean): Code {
  if (space === 'private' || space === 'fixed') return code`${name}`;
  if (space === 'input') return code`${name}[${inputIndex(scope)}]`;
  if (!mayShare || !scope.sharing) return code`${name}[${space === 'local' ? 'rank' : 'own'}]`;
  return code`${name}[${space === 'local' ? '' : 'own - rank + '}${neighbour(scope)}]`;
}

function neighbour(scope: Scope) {
  const offset = scope.random.chance(0.5) ? code`(rank + ${scope.random.between(1, 5)})` : below(scope, 512);
  return scope.sharing === 'group' ? code`${offset} % size` : code`rank - lane + ${offset} % lanes`;
}

/** Back ends have their own paths for addresses that rise with the work-item. */
function inputIndex(scope: Scope): Part {
  const length = inputLength(product(scope.launch.global));
  const isOwn = scope.spread === Spread.byItem;
  const rounds = scope.variables.filter(({ name, spread }) => name.startsWith('round') && spread <= scope.spread);
  return scope.random.choose<Part>({
    anyElement: [2, () => below(scope, length)],
    nextElement: [isOwn && 2, () => code`own + ${below({ ...scope, spread: Spread.none }, 8)}`],
    byRound: [
      rounds.length > 0 && 6,
      () => `${isOwn ? scope.random.pick(['', 'own + ']) : ''}${scope.random.pick(rounds).name}`,
    ],
    strided: [isOwn && 1, () => `2 * own + ${scope.random.below(8)}`],
    backwards: [isOwn && 1, () => `${length - 1} - own`],
  });
}
