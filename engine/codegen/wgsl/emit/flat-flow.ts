/** Control flow as one loop around a switch over the blocks, for a function that nests deeper than WGSL allows. */
import { present } from '../../../expect.ts';
import { terminatorOf } from '../../../ir/control-flow.ts';
import type { Block, IrFunction } from '../../../ir/ir.ts';
import { atom, read, unsigned, type Variable } from '../syntax/expression.ts';
import { bodiesOf, variablesOf, when, type Body, type Statement } from '../syntax/statement.ts';
import { zeroOf } from './literals.ts';
import type { StraightCode } from './straight-code.ts';

export function flatFlow(fn: IrFunction, code: StraightCode, giveUp: Statement): Statement[] {
  const current = code.newVariable('block', 'u32');
  const numbers = new Map(fn.blocks.map((block, index) => [block, unsigned(index)]));

  const ending = (block: Block): Statement[] => {
    const terminator = terminatorOf(block);
    const value = terminator.operands[0] && code.spell(terminator.operands[0]);
    if (terminator.op === 'ret') return [{ kind: 'return', value }];
    if (!('targets' in terminator)) return [giveUp];
    const goTo = (index: number): Statement[] => {
      const target = present(terminator.targets[index]);
      const next = atom(present(numbers.get(target)));
      return [...code.edge(block, target), { kind: 'assign', variable: current, value: next }];
    };
    if (!value) return goTo(0);
    if (terminator.op === 'br') return [{ kind: 'if', condition: value, then: goTo(0), otherwise: goTo(1) }];
    const arms = ['default', ...terminator.cases.map(unsigned)].map((selector, index) => ({
      selectors: [selector],
      body: goTo(index),
    }));
    return [{ kind: 'switch', value, arms }];
  };

  const arms = fn.blocks.map((block, index) => ({
    selectors: [index === 0 ? 'default' : unsigned(index)],
    body: [...code.block(block), ...ending(block)],
  }));

  // What one block hands to another must outlive the iteration.
  const seen = new Set<Variable>();
  const shared = new Set([current]);
  for (const { body } of arms) {
    for (const variable of new Set(variablesIn(body))) (seen.has(variable) ? shared : seen).add(variable);
  }
  for (const parameter of fn.parameters) shared.delete(code.variableOf(parameter));
  return [
    ...[...shared].map((variable): Statement => ({ kind: 'assign', variable, value: zeroOf(variable.type) })),
    { kind: 'loop', body: [when(atom('false'), { kind: 'break' }), { kind: 'switch', value: read(current), arms }] },
  ];
}

function variablesIn(body: Body): Variable[] {
  return body.flatMap((statement) => [...variablesOf(statement), ...bodiesOf(statement).flatMap(variablesIn)]);
}
