/** Operations on integers. What could overflow is done unsigned, and the result wraps. */
import { code, type Code } from './code.ts';
import { below, condition } from './expressions.ts';
import type { Options } from './random.ts';
import type { Scope } from './scope.ts';
import { U32, U64, type Scalar } from './types.ts';

const UNARY = ['clz', 'ctz', 'popcount'];
const BINARY = ['min', 'max', 'add_sat', 'sub_sat', 'hadd', 'rhadd', 'mul_hi', 'rotate'];

export function integerOperations(scope: Scope, type: Scalar, operand: () => Code): Options<Code> {
  const { random } = scope;
  const word = type.size === 8 ? U64 : U32;
  const unsigned = () => (type === word ? operand() : code`${word.name}(${operand()})`);
  const wrapped = (value: Code) => code`${type.name}(${value})`;
  const count = () => below(scope, 8 * type.size);
  const divisor = () => random.pick([2, 3, 7, 8, 10, 100, ...(type.kind === 'signed' ? [-2, -5] : [])]);
  return {
    add: [8, () => wrapped(code`${unsigned()} ${random.pick(['+', '-'])} ${unsigned()}`)],
    multiply: [4, () => wrapped(code`${unsigned()} * ${unsigned()}`)],
    bitwise: [5, () => wrapped(code`${operand()} ${random.pick(['&', '|', '^', '^'])} ${operand()}`)],
    negate: [2, () => wrapped(code`${random.pick(['-', '~'])}${unsigned()}`)],
    shiftLeft: [2, () => wrapped(code`${unsigned()} << ${count()}`)],
    shiftRight: [3, () => wrapped(code`${operand()} >> ${count()}`)],
    divide: [2, () => code`${random.pick(['quotient', 'modulo'])}(${operand()}, ${operand()})`],
    divideByConstant: [2, () => wrapped(code`${operand()} ${random.pick(['/', '%'])} ${divisor()}`)],
    fromBool: [2, () => wrapped(code`${random.pick(['', '-'])}int(${condition(scope)})`)],
    countBits: [1, () => code`sycl::${random.pick(UNARY)}(${operand()})`],
    integerBuiltIn: [3, () => code`sycl::${random.pick(BINARY)}(${operand()}, ${operand()})`],
    idiom: [2, () => code`${random.pick(['magnitude', 'byte_swapped'])}(${operand()})`],
    overflow: [1, () => code`${random.pick(['sum', 'difference', 'product'])}_or_first(${operand()}, ${operand()})`],
  };
}
