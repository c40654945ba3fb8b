/** A whole kernel from its seed: its launch, its data, its helpers and its body. */
import { COUNTER_LENGTH, newCounter } from './atomics.ts';
import { code, joined, textOf, type Code } from './code.ts';
import { storable } from './expressions.ts';
import { address, inputLength, targets, writablePlaces } from './places.ts';
import { Random } from './random.ts';
import { product, Spread, type Declaration, type Helper, type Launch, type Scope, type Variable } from './scope.ts';
import { block } from './statements.ts';
import { DOUBLE, FLOAT, literal, newStruct, SIGNED, U32, UNSIGNED, type Struct, type Type } from './types.ts';
import { newLaunch, workItemValues } from './work-items.ts';

export interface Kernel {
  readonly seed: number;
  readonly launch: Launch;
  /** Each comes after those that it uses. */
  readonly declarations: readonly Declaration[];
  readonly body: Code;
}

/** Characters of the body. A build's time grows with them, and most faults need few statements. */
const LONGEST = { usually: 1400, everyTenth: 4000 };

export function generateKernel(seed: number): Kernel {
  const random = new Random(seed);
  for (;;) {
    const kernel = newKernel(random);
    if (textOf(kernel.body).length <= (seed % 10 ? LONGEST.usually : LONGEST.everyTenth)) return { seed, ...kernel };
  }
}

function newKernel(random: Random) {
  let scope = emptyScope(random);
  for (let left = random.pick([0, 0, 1, 1, 2]); left > 0; left--)
    scope = { ...scope, helpers: [...scope.helpers, newHelper(scope)] };

  const launch = newLaunch(random);
  scope = { ...scope, launch, control: Spread.none, nesting: random.pick([1, 2, 2, 3]) };
  scope = { ...scope, variables: [...scope.variables, ...workItemValues(scope), ...newVariables(scope)] };
  scope = withCounters(withPointers(scope));

  // After the last barrier, work-items may end one by one.
  const last = { ...scope, control: Spread.byItem, exits: [{ jump: 'return;', control: Spread.byItem }], nesting: 1 };
  const body = code`${block(scope, 2, 5)}${block(last, 0, 1)}`;
  return { launch, declarations: scope.declarations, body };
}

/** It has only the types and the constant tables. */
function emptyScope(random: Random): Scope {
  let names = 0;
  const newName = (prefix: string) => `${prefix}${++names}`;
  const scalars = [
    ...random.several(2, 4, () => random.pick([...UNSIGNED, ...SIGNED])),
    ...(random.chance(0.45) ? [FLOAT, FLOAT] : []),
    ...(random.chance(0.15) ? [DOUBLE] : []),
  ];
  const structs: Struct[] = [];
  for (let left = random.below(3); left > 0; left--)
    structs.push(newStruct(random, newName('Record'), [...scalars, ...structs]));
  const tables = structs
    .filter(() => random.chance(0.3))
    .map((type) => ({ name: newName('table'), type, space: 'fixed', spread: Spread.none }) as const);

  const define = (name: string, text: string) => ({ kind: 'definition', name, code: code`${text}` }) as const;
  const declarations = [
    ...structs.map(({ name, definition }) => define(name, definition)),
    ...tables.map(({ name, type }) => define(name, `constexpr ${type.name} ${name} = ${literal(random, type)};`)),
  ];
  const nothing = { pointers: [], helpers: [], counters: [], exits: [] };
  const freedom = { spread: Spread.byItem, control: Spread.byItem, depth: random.pick([1, 2, 2, 3]), nesting: 1 };
  return { random, newName, declarations, scalars, structs, variables: tables, ...nothing, ...freedom };
}

const anyType = ({ random, scalars, structs }: Scope): Type => random.pick([...scalars, ...structs, ...structs]);
const pointerType = ({ type, writes }) => `${writes ? '' : 'const '}${type.name} *`;

function newHelper(outer: Scope): Helper {
  const { random, newName } = outer;
  const [name, result] = [newName('helper'), anyType(outer)];
  const values = [U32, ...random.several(0, 2, () => anyType(outer))].map(
    (type) => ({ name: newName('x'), type, space: 'private', spread: Spread.byItem }) as const,
  );
  const pointers = random.several(0, 2, () => ({
    name: newName('p'),
    type: anyType(outer),
    writes: random.chance(0.7),
  }));
  const scope = { ...outer, declarations: [], variables: [...outer.variables, ...values], pointers };
  const exits = [{ jump: `return ${literal(random, result)};`, control: Spread.byItem }];
  const body = block({ ...scope, exits });

  const parameters = [
    ...values.map((value) => `${value.type.name} ${value.name}`),
    ...pointers.map((pointer) => pointerType(pointer) + pointer.name),
  ];
  const locals = scope.declarations.map(({ type, name }) => `${type} ${name} = {};\n`);
  const head = `${random.chance(0.3) ? '[[gnu::noinline]] ' : ''}${result.name} ${name}(${parameters.join(', ')})`;
  const definition = code`${head} {\n${joined(locals, '')}${body}return ${storable(scope, result)};\n}`;
  outer.declarations.push({ kind: 'definition', name, code: definition });
  return { name, result, values, pointers };
}

function newVariables(scope: Scope): Variable[] {
  const { random, newName, declarations, launch } = scope;
  const items = product(launch.global);
  const newArray = (prefix: string, type: Type, count: number) => {
    const name = newName(prefix);
    declarations.push({ kind: 'global', name, type, count });
    return name;
  };
  const makers = {
    input: (type) => newArray('in', type, inputLength(items)),
    global: (type) => newArray('out', type, items),
    fixed(type) {
      declarations.push({ kind: 'capture', name: newName('captured'), type });
      return declarations.at(-1).name;
    },
    local(type) {
      const home = newArray('home', type, items);
      declarations.push({ kind: 'local', name: newName('tile'), type, count: product(launch.local), home });
      return declarations.at(-1).name;
    },
    private(type, spread) {
      const home = newArray('home', type, items);
      const initial = spread === Spread.byItem ? `${home}[own]` : literal(random, type);
      declarations.push({ kind: 'private', name: newName('v'), type: type.name, initial, home });
      return declarations.at(-1).name;
    },
  };
  const some = (least: number, most: number, space: Variable['space'], spread: Spread, typeOf = () => anyType(scope)) =>
    random.several(least, most, () => {
      const type = typeOf();
      return { name: makers[space](type, spread), type, space, spread };
    });
  const scalar = () => random.pick(scope.scalars);
  return [
    ...some(1, 2, 'input', Spread.none),
    ...some(0, 1, 'fixed', Spread.none),
    ...some(1, 2, 'global', Spread.byItem),
    ...some(2, 3, 'private', Spread.byItem),
    ...some(0, 1, 'private', Spread.none, scalar),
    ...(launch.local ? some(1, 2, 'local', Spread.byItem) : []),
    ...(launch.subGroupSize ? some(0, 1, 'private', Spread.bySubGroup, scalar) : []),
  ];
}

function withPointers(scope: Scope): Scope {
  const { random, newName, declarations } = scope;
  const kinds = random
    .several(0, 2, () => ({ type: random.pick(writablePlaces(scope)).type, writes: random.chance(0.75) }))
    .filter((kind) => targets(scope, kind).length > 0);
  const pointers = kinds.map((kind) => {
    const [name, length] = [newName('p'), random.chance(0.25) ? 2 : undefined];
    const start = () => address({ ...scope, depth: 1 }, kind);
    const [type, initial] = length
      ? [`std::array<${pointerType(kind)}, 2>`, code`{${start()}, ${start()}}`]
      : [pointerType(kind), start()];
    declarations.push({ kind: 'private', name, type, initial });
    return { ...kind, name, length };
  });
  return { ...scope, pointers };
}

/** Most kernels have no atomics, which keep a kernel out of the CPU's vector lanes. */
function withCounters(scope: Scope): Scope {
  const counters = scope.random.chance(0.3) ? scope.random.several(1, 2, () => newCounter(scope, 'global')) : [];
  for (const { name, type, update } of counters) {
    const isZeroed = update === 'add' || update === 'sub';
    scope.declarations.push({ kind: 'global', name, type, count: COUNTER_LENGTH, isZeroed });
  }
  return { ...scope, counters };
}
