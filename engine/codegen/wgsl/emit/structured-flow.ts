/** WGSL can only leave or repeat the innermost construct. A longer jump sets a flag and goes one construct at a time. */
import { present } from '../../../expect.ts';
import type { Statement as Structure } from '../../../ir/analysis/structure.ts';
import { atom, not, read, unsigned, type Variable } from '../syntax/expression.ts';
import { when, type Statement } from '../syntax/statement.ts';
import type { StraightCode } from './straight-code.ts';

interface Jump {
  readonly kind: 'break' | 'continue';
  readonly label: number;
}

interface Construct {
  readonly isLoop: boolean;
  readonly label?: number;
  /** The jumps that leave it on their way further out. */
  readonly passing: Map<Variable, Jump>;
  isLeft: boolean;
}

/** `giveUp` is what to do where the IR says that control never comes. */
export function structuredFlow(tree: readonly Structure[], code: StraightCode, giveUp: Statement): Statement[] {
  const open: Construct[] = [];
  const flags = new Map<string, Variable>();

  const isDirect = ({ kind, label }: Jump): boolean =>
    open.findLast((construct) => kind === 'break' || construct.isLoop)?.label === label;

  const flagOf = ({ kind, label }: Jump): Variable => {
    const flag = flags.get(kind + String(label)) ?? code.newVariable(kind === 'break' ? 'leave' : 'repeat', 'bool');
    flags.set(kind + String(label), flag);
    return flag;
  };

  const step = (jump: Jump): Statement => {
    const direct = isDirect(jump);
    if (direct && jump.kind === 'continue') return { kind: 'continue' };
    const innermost = present(open.at(-1), 'the target of a jump');
    innermost.isLeft = true;
    if (!direct) innermost.passing.set(flagOf(jump), jump);
    return { kind: 'break' };
  };

  const construct = (
    isLoop: boolean,
    label: number | undefined,
    build: (self: Construct) => Statement,
  ): Statement[] => {
    const self: Construct = { isLoop, label, passing: new Map(), isLeft: false };
    open.push(self);
    const statement = build(self);
    open.pop();
    const passing = [...self.passing];
    return [
      ...passing.filter(([, jump]) => isDirect(jump)).map(([flag]) => setFlag(flag, false)),
      statement,
      ...passing.map(([flag, jump]) => when(read(flag), step(jump))),
    ];
  };

  const all = (body: readonly Structure[]): Statement[] => body.flatMap(one);

  const one = (node: Structure): Statement[] => {
    switch (node.kind) {
      case 'code':
        return code.block(node.block);
      case 'edge':
        return code.edge(node.from, node.to);
      case 'if': {
        const value = code.spell(node.condition);
        const condition = node.negated ? not(value) : value;
        const location = code.locationOf(node.condition);
        return [{ kind: 'if', condition, then: all(node.then), otherwise: all(node.otherwise), location }];
      }
      case 'switch':
        return construct(false, undefined, () => ({
          kind: 'switch',
          value: code.spell(node.value),
          location: code.locationOf(node.value),
          arms: node.arms.map(({ cases, isDefault, body }) => ({
            selectors: isDefault ? ['default'] : cases.map(unsigned),
            body: all(body),
          })),
        }));
      case 'loop':
        return construct(true, node.label, (self) => {
          const body = all(node.body);
          // WGSL refuses a loop with no way out.
          return { kind: 'loop', body: self.isLeft ? body : [when(atom('false'), { kind: 'break' }), ...body] };
        });
      case 'block':
        // Unlike a loop that runs once, a switch lets `continue` through.
        return construct(false, node.label, () => ({
          kind: 'switch',
          value: atom('0u'),
          arms: [{ selectors: ['default'], body: all(node.body) }],
        }));
      case 'break':
      case 'continue':
        return [...(isDirect(node) ? [] : [setFlag(flagOf(node), true)]), step(node)];
      case 'return':
        for (const each of open) each.isLeft = true;
        return [{ kind: 'return', value: node.value && code.spell(node.value) }];
      case 'unreachable':
        return [giveUp];
    }
  };

  return all(tree);
}

function setFlag(variable: Variable, value: boolean): Statement {
  return { kind: 'assign', variable, value: atom(String(value)) };
}
