/** Branches, loops and jumps. Every loop ends after a few rounds. */
import { code, joined, NOTHING, reducible, textOf, type Code } from './code.ts';
import { below, condition, expression } from './expressions.ts';
import { MOST_ROUNDS, writablePlaces } from './places.ts';
import type { Options } from './random.ts';
import { deeper, newTemporary, Spread, type Scope } from './scope.ts';
import { block } from './statements.ts';
import { I32, isInteger, U8, U32, U64 } from './types.ts';

export function controlStatements(scope: Scope): Options<Code> {
  const { random } = scope;
  const mayNest = scope.nesting > 0;
  const exits = scope.exits.filter(({ control }) => control === scope.control);
  const arrays = writablePlaces(scope).filter(({ array, isAddressable }) => array && isAddressable);
  return {
    branch: [mayNest && 5, () => branch(nested(scope))],
    loop: [mayNest && 6, () => loop(nested(scope))],
    walk: [mayNest && arrays.length > 0 && !scope.sharing && 2, () => walk(nested(scope), random.pick(arrays))],
    switch: [mayNest && 2, () => selection(nested(scope))],
    goto: [mayNest && 2, () => tangle(nested(scope))],
    exit: [exits.length > 0 && 3, () => code`if (${test(scope)}) ${random.pick(exits).jump}`],
  };
}

/** The scope inside a construct, which may let work-items part further. */
function nested(scope: Scope): Scope {
  const spreads = scope.launch?.local ? [0, 0, 1, 2, 2] : [0, 2, 2];
  return {
    ...scope,
    control: Math.max(scope.control, scope.random.pick(spreads)) as Spread,
    nesting: scope.nesting - 1,
  };
}

const steering = (scope: Scope): Scope => ({ ...deeper(scope), spread: scope.control });
const test = (scope: Scope) => condition(steering(scope));

/** An inner `break` or `continue` hides the outer one. */
function withExits(scope: Scope, ...jumps: string[]): Scope {
  const kept = scope.exits.filter(({ jump }) => !jumps.includes(jump));
  return { ...scope, exits: [...kept, ...jumps.map((jump) => ({ jump, control: scope.control }))] };
}

/** The parts that can stand alone, without the construct that they may jump out of. */
const alone = (...bodies: Code[]) => bodies.filter((body) => !/\b(break|continue|goto)\b/.test(textOf(body)));

function branch(scope: Scope) {
  const [yes, no] = [block(scope), scope.random.chance(0.5) ? block(scope) : NOTHING];
  const otherwise = no === NOTHING ? no : reducible(code` else {\n${no}}`, NOTHING);
  return reducible(code`if (${test(scope)}) {\n${yes}}${otherwise}`, yes, no);
}

function loop(scope: Scope) {
  const { random } = scope;
  // Such a loop is for back ends to unroll or vectorise.
  const isTight = random.chance(0.4);
  const type = random.pick([I32, I32, U32, U8, U64]);
  const name = newTemporary(scope, type, 'round');
  const rounds = code`${type.name}(${below(steering(scope), isTight ? MOST_ROUNDS : 7)})`;
  const variables = [...scope.variables, { name, type, space: 'fixed', spread: scope.control } as const];
  const body = isTight
    ? block({ ...scope, variables, exits: [], nesting: 0, depth: 1 })
    : block(withExits({ ...scope, variables }, 'break;', 'continue;'), 1, 3);
  const whole = random.choose({
    upwards: [3, () => code`for (${name} = 0; ${name} < ${rounds}; ${name} += ${random.pick([1, 1, 2])}) {\n${body}}`],
    downwards: [1, () => code`${name} = ${rounds};\nwhile (${name}-- > 0) {\n${body}}`],
    atLeastOnce: [1, () => code`${name} = 0;\ndo {\n${body}} while (++${name} < 5 && ${test(scope)});`],
  });
  return reducible(whole, ...alone(body));
}

/** A pointer steps through an array. */
function walk(outer: Scope, { type, array }) {
  const [at, end] = ['at', 'end'].map((prefix) => newTemporary(outer, { ...type, name: `${type.name} *` }, prefix));
  const variables = [...outer.variables, { name: `(*${at})`, type, space: 'private', spread: Spread.byItem } as const];
  const scope = withExits({ ...outer, variables, control: Spread.byItem }, 'break;', 'continue;');
  const step = isInteger(type) ? code`*${at} ^= ${expression(scope, type)};\n` : NOTHING;
  const start = code`${at} = ${array.spell()}, ${end} = ${at} + ${below(scope, array.length + 1)}`;
  return code`for (${start}; ${at} != ${end}; ++${at}) {\n${reducible(step, NOTHING)}${block(scope, 1, 1)}}`;
}

function selection(outer: Scope) {
  const { random } = outer;
  const scope = withExits(outer, 'break;');
  const [type, stride] = [random.pick([U32, I32, U64]), random.pick([1, 1, 37, -1000])];
  const values = [0, 1, 2, 3, 4, 5].filter(() => random.chance(0.5));
  const labels = values.map((value) => `case ${type.name}(${value * stride})`);
  labels.splice(random.below(labels.length + 1), 0, 'default');
  const cases = labels.map((label) => {
    const body = random.chance(0.8) ? block(scope, 1, 1) : NOTHING;
    return reducible(code`${label}:;\n${body}${random.chance(0.7) ? 'break;\n' : ''}`, NOTHING);
  });
  return code`switch (${type.name}(int(${below(steering(outer), 6)}) * ${stride})) {\n${joined(cases, '')}}`;
}

/** Labelled blocks that jump to each other and are entered at any, which is often irreducible. */
function tangle(outer: Scope) {
  const { random, newName } = outer;
  const fuel = newTemporary(outer, I32, 'fuel');
  const labels = random.several(2, 3, () => newName('label'));
  const end = newName('label');
  const scope = withExits(outer, `goto ${end};`);
  const jump = (guard: string, label: string) => reducible(code`if (${test(outer)}${guard}) goto ${label};\n`, NOTHING);
  const bodies = labels.map(() => block(scope, 1, 1));
  const blocks = labels.map(
    (label, at) => code`${label}:;\n${bodies[at]}${jump(` && --${fuel} > 0`, random.pick(labels))}`,
  );
  const whole = code`${fuel} = 6;\n${jump('', random.pick(labels.slice(1)))}${joined(blocks, '')}${end}:;`;
  return reducible(whole, ...alone(...bodies));
}
