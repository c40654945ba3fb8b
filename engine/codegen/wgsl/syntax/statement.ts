import type { SourceLocation } from '../../../diagnostic.ts';
import type { Expression, Variable } from './expression.ts';

export type Statement = Action & { readonly location?: SourceLocation };

/** WGSL's statements. `break` and `continue` mean what they do there: they concern the innermost construct. */
type Action =
  /** The only assignment of a variable. It becomes a `let` where WGSL's scopes allow. */
  | { readonly kind: 'define'; readonly variable: Variable; readonly value: Expression }
  | { readonly kind: 'assign'; readonly variable: Variable; readonly value: Expression }
  | { readonly kind: 'effect'; readonly action: Expression }
  | { readonly kind: 'barrier' }
  | { readonly kind: 'if'; readonly condition: Expression; readonly then: Body; readonly otherwise: Body }
  | { readonly kind: 'switch'; readonly value: Expression; readonly arms: readonly SwitchArm[] }
  | { readonly kind: 'loop'; readonly body: Body }
  | { readonly kind: 'break' | 'continue' }
  | { readonly kind: 'return'; readonly value?: Expression };

export type Body = readonly Statement[];

export interface FunctionBody {
  readonly parameters: readonly Variable[];
  readonly statements: Body;
}

export interface SwitchArm {
  /** Literals, or `default`. */
  readonly selectors: readonly string[];
  readonly body: Body;
}

export function when(condition: Expression, ...then: Statement[]): Statement {
  return { kind: 'if', condition, then, otherwise: [] };
}

export function bodiesOf(statement: Statement): Body[] {
  switch (statement.kind) {
    case 'if':
      return [statement.then, statement.otherwise];
    case 'switch':
      return statement.arms.map((arm) => arm.body);
    case 'loop':
      return [statement.body];
    default:
      return [];
  }
}

export function withBodies(statement: Statement, change: (body: Body) => Body): Statement {
  switch (statement.kind) {
    case 'if':
      return { ...statement, then: change(statement.then), otherwise: change(statement.otherwise) };
    case 'switch':
      return { ...statement, arms: statement.arms.map((arm) => ({ ...arm, body: change(arm.body) })) };
    case 'loop':
      return { ...statement, body: change(statement.body) };
    default:
      return statement;
  }
}

/** The variables that the statement itself reads or writes, leaving out its bodies. */
export function variablesOf(statement: Statement): readonly Variable[] {
  switch (statement.kind) {
    case 'define':
    case 'assign':
      return [statement.variable, ...statement.value.reads];
    case 'effect':
      return statement.action.reads;
    case 'if':
      return statement.condition.reads;
    case 'switch':
    case 'return':
      return statement.value?.reads ?? [];
    default:
      return [];
  }
}

/** As WGSL's limit counts it: a construct and its braces are a level each, and so is a case. */
export function nestingDepth(body: Body): number {
  return body.reduce((deepest, statement) => {
    const levels = statement.kind === 'switch' ? 3 : 2;
    return bodiesOf(statement).reduce((most, inner) => Math.max(most, levels + nestingDepth(inner)), deepest);
  }, 0);
}
