/**
 * WGSL accepts a barrier only where its own static analysis proves that all invocations arrive together. This follows
 * those rules, a little more strictly: a variable that varies anywhere varies everywhere.
 */
import type { Expression, Variable } from './expression.ts';
import { bodiesOf, type Body, type Statement } from './statement.ts';

type Exit = 'next' | 'break' | 'continue' | 'return';

interface Flow {
  /** The ways in which control can leave. */
  readonly exits: ReadonlySet<Exit>;
  /** Whether invocations may have parted by then. */
  readonly divergent: boolean;
}

export function barriersAreUniform(root: Body): boolean {
  /** Variables that vary, and loops whose iterations start apart. */
  const tainted = new Set<Variable | Statement>();
  const divergentBarriers = new Set<Statement>();

  const varies = (value: Expression): boolean => value.varies || value.reads.some((each) => tainted.has(each));

  const sequence = (body: Body, startsDivergent: boolean): Flow => {
    const exits = new Set<Exit>(['next']);
    let divergent = startsDivergent;
    for (const statement of body) {
      if (!exits.delete('next')) break;
      const flow = step(statement, divergent);
      flow.exits.forEach((exit) => exits.add(exit));
      divergent = flow.divergent;
    }
    return { exits, divergent };
  };

  /** Invocations meet again after a construct only if its end is the one way out. */
  const rejoin = (flows: readonly Flow[], before: boolean, rename: (exit: Exit) => Exit[]): Flow => {
    const exits = new Set(flows.flatMap((flow) => [...flow.exits].flatMap(rename)));
    const meets = exits.size === 1 && exits.has('next');
    return { exits, divergent: meets ? before : flows.some((flow) => flow.divergent) };
  };

  const step = (statement: Statement, divergent: boolean): Flow => {
    const inside = (start: boolean): Flow[] => bodiesOf(statement).map((body) => sequence(body, start));
    switch (statement.kind) {
      case 'if':
        return rejoin(inside(divergent || varies(statement.condition)), divergent, (exit) => [exit]);
      case 'switch':
        return rejoin(inside(divergent || varies(statement.value)), divergent, leavingSwitch);
      case 'loop': {
        const flow = sequence(statement.body, divergent || tainted.has(statement));
        if (flow.divergent) tainted.add(statement);
        return rejoin([flow], divergent, leavingLoop);
      }
      case 'break':
      case 'continue':
      case 'return':
        return { exits: new Set([statement.kind]), divergent };
      case 'define':
      case 'assign':
        if (divergent || varies(statement.value)) tainted.add(statement.variable);
        break;
      case 'barrier':
        if (divergent) divergentBarriers.add(statement);
        break;
    }
    return { exits: new Set(['next']), divergent };
  };

  for (let known = -1; known < tainted.size && divergentBarriers.size === 0;) {
    known = tainted.size;
    sequence(root, false);
  }
  return divergentBarriers.size === 0;
}

function leavingSwitch(exit: Exit): Exit[] {
  return [exit === 'break' ? 'next' : exit];
}

function leavingLoop(exit: Exit): Exit[] {
  return exit === 'next' || exit === 'continue' ? [] : leavingSwitch(exit);
}
