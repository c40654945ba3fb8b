import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { Interpreter } from '../../../tests/support/interpret-ir.ts';
import { removeUnreachableBlocks, reversePostorder, successorsOf } from '../control-flow.ts';
import { parseModule } from '../parse.ts';
import { makeReducible } from '../passes/make-reducible.ts';
import { simplify } from '../passes/simplify.ts';
import { verifyModule } from '../verify.ts';
import { Dominators } from './dominators.ts';
import { structurize, type Statement } from './structure.ts';

vi.setConfig({ testTimeout: 120_000 });

const CHOOSE = 'define i32 @choose(i32 %hash) {\nentry:\n  unreachable\n}\n';

/**
 * A function with these successors for each block. Each block reports a hash of the path so far, which phis carry, and
 * gets back which way to go.
 */
function moduleOf(graph: number[][], barrier?: number) {
  const blocks = graph.map((successors, n) => {
    const incoming = graph.flatMap((others, from) => (others.includes(n) ? `[ %h${from}, %b${from} ]` : []));
    if (n === 0) incoming.push('[ 1, %entry ]');
    const [first, ...others] = successors.map((next) => `label %b${next}`);
    const terminator = [
      `ret i32 %h${n}`,
      `br ${first}`,
      `%t${n} = trunc i32 %c${n} to i1\n  br i1 %t${n}, ${first}, ${others[0]}`,
    ][successors.length];
    return `b${n}:
  %p${n} = ${incoming.length ? `phi i32 ${incoming.join(', ')}` : 'add i32 0, 0'}
  %m${n} = mul i32 %p${n}, 31
  %h${n} = add i32 %m${n}, ${n}
  %c${n} = call i32 @choose(i32 %h${n})
  ${n === barrier ? 'call void @__syclpad_work_group_barrier()' : ''}
  ${terminator ?? `switch i32 %c${n}, ${first} [\n${others.map((label, index) => `    i32 ${index}, ${label}\n`).join('')}  ]`}\n`;
  });
  const module = parseModule(
    `define i32 @f() {\nentry:\n  br label %b0\n${blocks.join('').replace(/^ +\n/gm, '')}}\n${CHOOSE}`,
  );
  removeUnreachableBlocks(module.functions[0]);
  return module;
}

class OutOfChoices extends Error {}

function trace(module, choices: number[], run: (interpreter: Interpreter) => unknown) {
  const seen = [];
  const choose = (hash: bigint) => {
    if (seen.push(hash) > choices.length) throw new OutOfChoices();
    return BigInt(choices[seen.length - 1]);
  };
  try {
    seen.push(run(new Interpreter(module, new Uint8Array(), { choose })));
  } catch (error) {
    if (!(error instanceof OutOfChoices)) throw error;
  }
  return seen;
}

/** Gives the statement that left the list, if any did. */
function execute(statements: Statement[], interpreter: Interpreter, frame) {
  const run = (body: Statement[]) => execute(body, interpreter, frame);
  for (const statement of statements) {
    let exit;
    if (statement.kind === 'code') interpreter.runCode(statement.block, frame);
    else if (statement.kind === 'edge') interpreter.runEdge(statement.from, statement.to, frame);
    else if (statement.kind === 'if') {
      exit = run(
        !interpreter.valueOf(statement.condition, frame) === statement.negated ? statement.then : statement.otherwise,
      );
    } else if (statement.kind === 'switch') {
      const value = interpreter.valueOf(statement.value, frame);
      const { arms } = statement;
      exit = run((arms.find(({ cases }) => cases.includes(value)) ?? arms.find(({ isDefault }) => isDefault)).body);
    } else if (statement.kind === 'loop' || statement.kind === 'block') {
      do exit = run(statement.body);
      while (statement.kind === 'loop' && (!exit || (exit.kind === 'continue' && exit.label === statement.label)));
      if (exit?.kind === 'break' && exit.label === statement.label) exit = undefined;
    } else exit = statement;
    if (exit) return exit;
  }
  return undefined;
}

function outline(statements: Statement[]): string {
  const describeOne = (statement: Statement) => {
    if (statement.kind === 'code') return statement.block.name === 'entry' ? [] : statement.block.name.slice(1);
    if (statement.kind === 'edge') return [];
    if (statement.kind === 'switch') return `switch${statement.arms.map(({ body }) => `{${outline(body)}}`).join('')}`;
    if (statement.kind !== 'if')
      return 'body' in statement ? `${statement.kind}{${outline(statement.body)}}` : statement.kind;
    const otherwise = outline(statement.otherwise);
    return `if{${outline(statement.then)}}${otherwise && `else{${otherwise}}`}`;
  };
  return statements.flatMap(describeOne).join(' ');
}

const graphs = fc.integer({ min: 1, max: 24 }).chain((size) => {
  const successorsOfBlock = (n: number) => {
    const near = fc.integer({ min: 1, max: 3 }).map((step) => Math.min(n + step, size - 1));
    const target = fc.noBias(fc.oneof(near, near, fc.nat(size - 1)));
    const count = fc.noBias(fc.constantFrom(0, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 3, 4));
    return count.chain((length) => fc.array(target, { minLength: length, maxLength: length }));
  };
  return fc.tuple(...Array.from({ length: size }, (_, n) => successorsOfBlock(n)));
});

describe('any control flow', () => {
  const paths = fc.array(fc.noBias(fc.array(fc.nat(3), { minLength: 40, maxLength: 40 })), {
    minLength: 5,
    maxLength: 5,
  });

  it('takes the same path once simplified, reducible and structured', () => {
    const property = fc.property(graphs, fc.boolean(), paths, (graph, simplifies, choiceLists) => {
      const [original, module] = [moduleOf(graph), moduleOf(graph)];
      const [fn] = module.functions;
      if (simplifies) simplify(fn);
      makeReducible(fn);
      verifyModule(module);
      const statements = structurize(fn);
      for (const choices of choiceLists) {
        const frame = new Map();
        const structured = (interpreter) => interpreter.valueOf(execute(statements, interpreter, frame).value, frame);
        expect(trace(module, choices, structured)).toEqual(trace(original, choices, (each) => each.call('f', [])));
      }
    });
    fc.assert(property, { numRuns: 600 });
  });

  it('has as dominators the blocks that every path goes through', () => {
    const property = fc.property(graphs, (graph) => {
      const [fn] = moduleOf(graph).functions;
      const dominators = new Dominators(fn);
      return fn.blocks.slice(1).every((gate) => {
        const around = reversePostorder(fn.blocks[0], (block) => successorsOf(block).filter((next) => next !== gate));
        return fn.blocks.every((block) => dominators.dominates(gate, block) === !around.includes(block));
      });
    });
    fc.assert(property, { numRuns: 200 });
  });
});

describe('ordinary code', () => {
  const shapeOf = (graph: number[][], barrier?: number) => outline(structurize(moduleOf(graph, barrier).functions[0]));

  it.each([
    ['if', [[1, 2], [2], []], '0 if{1} 2 return'],
    ['if and else', [[1, 2], [3], [3], []], '0 if{1}else{2} 3 return'],
    ['an early return', [[1, 2], [], [3], []], '0 if{1 return} 2 3 return'],
    ['while', [[1], [2, 3], [1], []], '0 loop{1 if{break} 2} 3 return'],
    ['a guarded do-while', [[1, 3], [1, 2], [3], []], '0 if{loop{1 if{break}} 2} 3 return'],
    ['nested loops', [[1], [2], [2, 3], [1, 4], []], '0 loop{1 loop{2 if{break}} 3 if{break}} 4 return'],
    ['a search', [[1], [2, 3], [4], [1, 4], []], '0 loop{1 if{2 break} 3 if{break}} 4 return'],
    ['a switch', [[3, 1, 2], [3], [3], []], '0 switch{1}{2}{} 3 return'],
    [
      'a break from two loops',
      [[1], [2], [5, 3], [2, 4], [1, 5], []],
      '0 loop{1 loop{2 if{break} 3 if{break}} 4 if{break}} 5 return',
    ],
  ])('comes out plain: %s', (_, graph, expected) => {
    expect(shapeOf(graph)).toBe(expected);
  });

  it('keeps a barrier out of the loop that work-items leave to reach it', () => {
    expect(shapeOf([[1], [2, 3], [4], [1, 4], []], 2)).toBe('0 block{loop{1 if{break} 3 if{break}} 2} 4 return');
  });

  it('stays shallow through a long chain of early exits, and keeps its meaning', () => {
    const length = 2000;
    const module = moduleOf([...Array.from({ length }, (_, n) => [n + 1, length]), []]);
    const statements = structurize(module.functions[0]);
    const depthOf = (list = []) =>
      Math.max(
        0,
        ...list.flatMap(({ body, then, otherwise }) =>
          [body, then, otherwise].map((inner) => (inner ? 1 + depthOf(inner) : 0)),
        ),
      );
    expect(depthOf(statements)).toBeLessThan(20);
    const choices = [...new Array(50).fill(1), 0, 0];
    const frame = new Map();
    const structured = (interpreter) => interpreter.valueOf(execute(statements, interpreter, frame).value, frame);
    expect(trace(module, choices, structured)).toEqual(trace(module, choices, (each) => each.call('f', [])));
  });
});
