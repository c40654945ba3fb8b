/** Each word operation on one element of one array. */
import { present } from '../../../expect.ts';
import type { WordOperation } from '../lower/operations.ts';
import { primary, type Expression } from '../syntax/expression.ts';

export interface Element {
  readonly place: Expression;
  readonly atomic: boolean;
}

const ATOMIC_FUNCTIONS: Partial<Record<WordOperation, string>> = {
  store: 'atomicStore',
  xchg: 'atomicExchange',
  add: 'atomicAdd',
  sub: 'atomicSub',
  and: 'atomicAnd',
  or: 'atomicOr',
  xor: 'atomicXor',
  umin: 'atomicMin',
  umax: 'atomicMax',
};

/** What an operation leaves in a word that held `old`. */
const NEW_VALUES: Record<Exclude<WordOperation, 'load' | 'store'>, string> = {
  store_bits: '(old & ~mask) | value',
  cmpxchg: 'select(old, value, old == expected)',
  xchg: 'value',
  add: 'old + value',
  sub: 'old - value',
  and: 'old & value',
  or: 'old | value',
  xor: 'old ^ value',
  umin: 'min(old, value)',
  umax: 'max(old, value)',
  min: 'min_signed(old, value)',
  max: 'max_signed(old, value)',
};

/** The names that `statementsFor` uses for the operands after the index. */
export function parametersOf(operation: WordOperation): string[] {
  if (operation === 'load') return [];
  return operation === 'store_bits' ? ['mask', 'value'] : operation === 'cmpxchg' ? ['expected', 'value'] : ['value'];
}

export function givesWord(operation: WordOperation): boolean {
  return operation !== 'store' && operation !== 'store_bits';
}

/** For the operations that WGSL can say in one piece. */
export function expressionFor(
  operation: WordOperation,
  { place, atomic }: Element,
  [value]: readonly Expression[],
): Expression | undefined {
  if (operation === 'load') return atomic ? primary`atomicLoad(&${place})` : place;
  if (!atomic) return operation === 'store' ? primary`${place} = ${present(value)}` : undefined;
  const name = ATOMIC_FUNCTIONS[operation];
  return name === undefined ? undefined : primary`${name}(&${place}, ${present(value)})`;
}

/** The body of a function, for the others. */
export function statementsFor(operation: keyof typeof NEW_VALUES, { place: { text }, atomic }: Element): string[] {
  const newValue = NEW_VALUES[operation];
  if (!atomic)
    return [`let old = ${text};`, `${text} = ${newValue};`, ...(givesWord(operation) ? ['return old;'] : [])];
  if (operation === 'store_bits') {
    return [
      '// Other work-items may be storing to the rest of this word.',
      `atomicAnd(&${text}, ~mask | value);`,
      `atomicOr(&${text}, value);`,
    ];
  }
  return [
    `var old = atomicLoad(&${text});`,
    `while (${newValue} != old) {`,
    `  let attempt = atomicCompareExchangeWeak(&${text}, old, ${newValue});`,
    '  if (attempt.exchanged) { break; }',
    '  old = attempt.old_value;',
    '}',
    'return old;',
  ];
}
