import { structurize } from '../../../ir/analysis/structure.ts';
import type { IrFunction } from '../../../ir/ir.ts';
import { makeReducible } from '../../../ir/passes/make-reducible.ts';
import { cloneFunction } from '../../../ir/rewrite.ts';
import { braced, printBody } from '../syntax/print.ts';
import { nestingDepth, type FunctionBody, type Statement } from '../syntax/statement.ts';
import { flatFlow } from './flat-flow.ts';
import { splitLargeSwitches } from './large-switches.ts';
import { wgslType, zeroOf } from './literals.ts';
import { countingSteps } from './step-budget.ts';
import { StraightCode, type ShaderScope } from './straight-code.ts';
import { structuredFlow } from './structured-flow.ts';

/** WGSL promises 127 levels. The rest are left for expressions, which Tint's parser counts too. */
const DEEPEST_NESTING = 100;

export function translateBody(original: IrFunction, scope: ShaderScope): FunctionBody {
  const fn = cloneFunction(original);
  makeReducible(fn);
  const value = fn.returnType.kind === 'void' ? undefined : zeroOf(wgslType(fn.returnType));
  const giveUp: Statement = { kind: 'return', value };

  let code = new StraightCode(fn, scope);
  let statements = structuredFlow(structurize(fn), code, giveUp);
  if (nestingDepth(statements) > DEEPEST_NESTING) {
    code = new StraightCode(original, scope);
    statements = flatFlow(original, code, giveUp);
  }
  statements = splitLargeSwitches(statements, code);
  if (scope.layout.stepBudget !== undefined) statements = countingSteps(statements, scope.layout);
  // WGSL cannot always see that the end is never reached.
  const endsInReturn = statements.at(-1)?.kind === 'return';
  if (value && !endsInReturn) statements.push(giveUp);
  if (!value && endsInReturn) statements.pop();
  return { parameters: fn.parameters.map((parameter) => code.variableOf(parameter)), statements };
}

/** For a function without barriers. `moreParameters` come after its own. */
export function printFunction(name: string, fn: IrFunction, scope: ShaderScope, ...moreParameters: string[]): string {
  const body = translateBody(fn, scope);
  const parameters = [...body.parameters.map((each) => `${each.name}: ${each.type}`), ...moreParameters];
  const result = fn.returnType.kind === 'void' ? '' : ` -> ${wgslType(fn.returnType)}`;
  return braced(`fn ${name}(${parameters.join(', ')})${result}`, printBody(body, [])).join('\n');
}
