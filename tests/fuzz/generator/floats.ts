/**
 * Operations on floats that give the same bits on every device. Each level of an expression brings in at most one
 * tame factor, so no value overflows or is denormal. `float` has no division or root, which WGSL may round otherwise.
 */
import { code, type Code } from './code.ts';
import { expression, storable } from './expressions.ts';
import type { Options } from './random.ts';
import { shallow, type Scope } from './scope.ts';
import { DOUBLE, FLOAT, I8, type Scalar } from './types.ts';

const ROUNDINGS = ['floor', 'ceil', 'trunc', 'rint', 'round'];

export function floatOperations(scope: Scope, type: Scalar, operand: () => Code): Options<Code> {
  const { random } = scope;
  const sign = () => random.pick(['+', '-']);
  const factor = () => storable(shallow(scope), type);
  const small = () => code`${type.name}(${expression(shallow(scope), I8)})`;
  const fraction = () => `${type.name}(${random.pick([0, 1, -1, 0.5, 0.1, 1 / 3])})`;
  return {
    floatAdd: [10, () => code`(${operand()} ${sign()} ${operand()})`],
    floatMultiply: [6, () => code`rounded_product(${operand()}, ${random.chance(0.7) ? factor() : fraction()})`],
    // This may be fused, and is the same either way.
    exactMultiplyAdd: [3, () => code`(${small()} * ${small()} ${sign()} ${operand()})`],
    fusedMultiplyAdd: [1, () => code`sycl::fma(${operand()}, ${factor()}, ${operand()})`],
    floatSign: [2, () => code`${random.pick(['sycl::fabs', '-'])}(+${operand()})`],
    copySign: [1, () => code`sycl::copysign(${operand()}, ${factor()})`],
    floatExtreme: [2, () => code`sycl::${random.pick(['fmin', 'fmax'])}(${operand()}, ${operand()})`],
    round: [2, () => code`sycl::${random.pick(ROUNDINGS)}(${operand()})`],
    half: [type === FLOAT && 1, () => code`float(sycl::half(tame(${operand()}) * 0.25f))`],
    doubleDivide: [type === DOUBLE && 2, () => code`(${operand()} / ${factor()})`],
    doubleRoot: [type === DOUBLE && 1, () => code`sycl::sqrt(sycl::fabs(${operand()}))`],
  };
}
