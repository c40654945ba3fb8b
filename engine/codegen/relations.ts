/** Comparisons as the languages that descend from C spell them. */
import { present } from '../expect.ts';
import type { FloatPredicate, IntPredicate } from '../ir/ir.ts';

type Operators = Readonly<Record<string, string>>;

const OPERATORS: Operators = { eq: '==', ne: '!=', gt: '>', ge: '>=', lt: '<', le: '<=' };
const OPPOSITES: Operators = { ne: '==', gt: '<=', ge: '<', lt: '>=', le: '>' };

export function integerRelation(predicate: IntPredicate): string {
  return present(OPERATORS[predicate.slice(-2)]);
}

/** A relation is false for a NaN, so a predicate that is true for one negates the opposite. `one` and `ueq` need two. */
export function floatRelation(predicate: FloatPredicate): { operator: string; isNegated: boolean } {
  const isNegated = predicate.startsWith('u');
  return { operator: present((isNegated ? OPPOSITES : OPERATORS)[predicate.slice(1)], `fcmp ${predicate}`), isNegated };
}
