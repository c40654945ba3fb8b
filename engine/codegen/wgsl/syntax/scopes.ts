import type { Variable } from './expression.ts';
import { bodiesOf, variablesOf, type Body, type Statement } from './statement.ts';

interface Place {
  readonly body: Body;
  readonly statement: Statement;
}

/**
 * SSA lets a value outlive the braces that define it, and WGSL does not. This gives the variables to declare at each
 * statement: a variable belongs to the innermost body that holds all its mentions, just ahead of the first.
 */
export function placeDeclarations(root: Body): Map<Statement, Variable[]> {
  const commonPaths = new Map<Variable, Place[]>();
  const path: Place[] = [];

  const mention = (variable: Variable): void => {
    const common = commonPaths.get(variable);
    if (!common) commonPaths.set(variable, [...path]);
    else while (common.length > 1 && common.at(-1)?.body !== path[common.length - 1]?.body) common.pop();
  };
  const visit = (body: Body): void => {
    for (const statement of body) {
      path.push({ body, statement });
      variablesOf(statement).forEach(mention);
      bodiesOf(statement).forEach(visit);
      path.pop();
    }
  };
  visit(root);

  const declarations = new Map<Statement, Variable[]>();
  for (const [variable, common] of commonPaths) {
    const first = common.at(-1)?.statement;
    if (first) declarations.set(first, [...(declarations.get(first) ?? []), variable]);
  }
  return declarations;
}
