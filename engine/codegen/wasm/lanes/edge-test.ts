/** The code that tells, before a vector of work-items starts, whether `Assumptions` hold for it. */
import { present } from '../../../expect.ts';
import { getOrAdd } from '../../../get-or-add.ts';
import { UNIFORM } from '../../../ir/analysis/divergence.ts';
import { Builder, newBlock } from '../../../ir/builder.ts';
import { DIVISIONS, type Instruction, type IrFunction, type Value } from '../../../ir/ir.ts';
import { Emitter } from '../../../ir/passes/emitter.ts';
import { resultOf } from '../../../ir/rewrite.ts';
import { I1 } from '../../../ir/types.ts';
import { constant } from '../../../ir/values.ts';
import { type Assumptions, isEquality } from './assumptions.ts';
import { withoutPromises } from './shapes.ts';

/** An operand in the first lane, and how much more it is in the last. */
interface Span {
  readonly first: Value;
  readonly length: number;
}

/** It has the parameters of the assumptions' function. */
export function edgeTest({ fn, foreseen, assumed }: Assumptions, width: number): IrFunction {
  const emit = new Emitter(new Builder(newBlock('entry')), newBlock);
  const copies = new Map<Value, Value>();
  const inFirstLane = (value: Value): Value => {
    const source = foreseen.get(value)?.source;
    return source ? getOrAdd(copies, value, () => evaluate(emit, source, source.operands.map(inFirstLane))) : value;
  };
  const spanOf = (value: Value): Span => ({
    first: inFirstLane(value),
    length: (foreseen.get(value)?.stride ?? UNIFORM) * (width - 1),
  });
  const conditions = [...assumed.values()]
    .flatMap(({ source }) => conditionsFor(emit, source, spanOf))
    .map((condition): Value => emit.freeze(condition));
  emit.effect({ op: 'ret' }, [conditions.reduce(emit.and, constant(I1, 1))]);
  return { ...fn, parameters: [...fn.parameters], returnType: I1, blocks: [emit.block] };
}

function conditionsFor(emit: Emitter, source: Instruction, spanOf: (value: Value) => Span): Value[] {
  const operands = source.operands.map(spanOf);
  const [left, right] = [present(operands[0]), present(operands[1])];
  if (source.op === 'select') return [right.length === 0 ? emit.not(left.first) : left.first];
  if (isEquality(source)) {
    const [behind, ahead] = left.length > right.length ? [left, right] : [right, left];
    return [emit.compare('ugt', emit.sub(ahead.first, behind.first), behind.length - ahead.length)];
  }
  // The others are monotonic while no operand wraps around, so the lanes between follow those at the ends.
  const last = ({ first, length }: Span): Value => (length === 0 ? first : emit.add(first, length));
  const sign = isSigned(source) ? 's' : 'u';
  return [
    emit.compare('eq', evaluate(emit, source, operands.map(last)), last(spanOf(resultOf(source)))),
    ...operands
      .filter(({ length }) => length !== 0)
      .map((span) => emit.compare(`${sign}${span.length > 0 ? 'lt' : 'gt'}`, span.first, last(span))),
  ];
}

function isSigned(source: Instruction): boolean {
  if (source.op === 'icmp') return source.predicate.startsWith('s');
  return source.op === 'call' ? source.callee.startsWith('llvm.s') : ['sdiv', 'srem', 'ashr'].includes(source.op);
}

/** The work-items might never have reached it, so it must neither trap nor promise anything. */
function evaluate(emit: Emitter, source: Instruction, operands: Value[]): Value {
  const { type } = resultOf(source);
  if (!DIVISIONS.includes(source.op)) return emit.value(withoutPromises(source), type, operands);
  const divisor = emit.freeze(present(operands[1]));
  const isHarmless = (isSigned(source) ? [0, -1] : [0])
    .map((trap) => emit.compare('ne', divisor, trap))
    .reduce(emit.and);
  return emit.value(source, type, [present(operands[0]), emit.select(isHarmless, divisor, 1)]);
}
