/** Expressions. None has a side effect, and each has exactly the type that was asked for. */
import { code, joined, reducible, type Code } from './code.ts';
import { floatOperations } from './floats.ts';
import { integerOperations } from './integers.ts';
import { address, pointerPlace, readablePlaces } from './places.ts';
import { deeper, shallow, Spread, type Helper, type Scope } from './scope.ts';
import { isInteger, literal, U32, type Scalar, type Type } from './types.ts';

export function expression(scope: Scope, type: Type): Code {
  const { random } = scope;
  const constant = code`${literal(random, type)}`;
  if (scope.depth <= 0 || type.kind === 'struct' || random.chance(0.15))
    return reducible(leaf(scope, type) ?? constant, constant);

  const operands: Code[] = [];
  const operand = () => {
    operands.push(expression(deeper(scope), type));
    return operands.at(-1);
  };
  const helpers = scope.helpers.filter(({ result, pointers }) => pointers.length === 0 && result.kind !== 'struct');
  const whole = random.choose({
    ...(type.kind === 'float' ? floatOperations : integerOperations)(deeper(scope), type, operand),
    select: [3, () => code`(${condition(deeper(scope))} ? ${operand()} : ${operand()})`],
    cast: [6, () => converted(scope, random.pick(scope.scalars), type, (from) => expression(deeper(scope), from))],
    pureCall: [
      helpers.length > 0 && 2,
      () => {
        const helper = random.pick(helpers);
        return converted(scope, helper.result as Scalar, type, () => call(shallow(scope), helper));
      },
    ],
  });
  return reducible(whole, constant, ...operands);
}

/** A value that may be kept in a variable. */
export function storable(scope: Scope, type: Type) {
  return type.kind === 'float' ? code`tame(${expression(scope, type)})` : expression(scope, type);
}

export function call(scope: Scope, { name, values, pointers }: Helper) {
  const args = [...values.map(({ type }) => storable(scope, type)), ...pointers.map((each) => address(scope, each))];
  return code`${name}(${joined(args, ', ')})`;
}

/** An index or a count. */
export function below(scope: Scope, bound: number): Code {
  const constant = code`${scope.random.below(bound)}u`;
  if (scope.depth < 0 || scope.random.chance(0.25)) return constant;
  return reducible(code`(${expression(shallow(scope), U32)} % ${bound})`, constant);
}

export function condition(scope: Scope): Code {
  const { random } = scope;
  const inner = deeper(scope);
  const comparable = scope.spread === Spread.byItem ? scope.pointers : [];
  const whole = random.choose({
    compare: [
      6,
      () => {
        const [type, relation] = [
          random.pick(scope.scalars),
          random.pick(['<', '<=', '>', '>=', '<', '>', '==', '!=']),
        ];
        return code`(${expression(inner, type)} ${relation} ${expression(inner, type)})`;
      },
    ],
    testBit: [4, () => code`((${expression(inner, U32)} & ${2 ** random.below(4)}) != 0)`],
    logic: [
      scope.depth > 0 && 2,
      () => code`(${condition(inner)} ${random.pick(['&&', '||', '!='])} ${condition(inner)})`,
    ],
    not: [scope.depth > 0 && 1, () => code`(!${condition(inner)})`],
    samePointer: [
      scope.depth > 0 && comparable.length > 0 && 1,
      () => {
        const pointer = random.pick(comparable);
        return code`(${pointerPlace(inner, pointer)} == ${address(shallow(scope), pointer)})`;
      },
    ],
  });
  return reducible(whole, code`true`, code`false`);
}

/** A float is scaled to fit the integer that it becomes. */
export function converted({ random }: Scope, from: Scalar, to: Scalar, valueOf: (type: Scalar) => Code): Code {
  const value = valueOf(from);
  if (from === to) return value;
  if (isInteger(from)) return code`${to.name}(${value})`;
  if (!isInteger(to)) return code`${to.name}(tame(${value}))`;
  if (random.chance(0.3)) return code`${to.name}(bits_of(tame(${value})))`;
  const scale = code`${from.name}(0x1p${8 * to.size - (to.kind === 'signed' ? 18 : 17) - random.pick([0, 0, 5, 14])})`;
  return code`${to.name}(${to.kind === 'signed' ? '' : 'sycl::fabs'}(tame(${value})) * ${scale})`;
}

function leaf(scope: Scope, type: Type) {
  const { random } = scope;
  const readable = readablePlaces(scope).filter((place) =>
    type.kind === 'struct' ? place.type === type : place.type.kind !== 'struct',
  );
  const data = readable.filter(({ space }) => space !== 'fixed');
  const alike = data.filter((place) => place.type === type);
  const places = random.pick(
    [readable, readable, data, data, data, alike, alike].filter(({ length }) => length > 0).concat([[]]),
  );
  if (places.length === 0) return undefined;
  const place = random.pick(places);
  if (type.kind === 'struct') return place.spell();
  // The cast keeps a bit-field from being promoted by its width.
  const read = () => (place.isAddressable ? place.spell() : code`${place.type.name}(${place.spell()})`);
  return converted(scope, place.type as Scalar, type, read);
}
