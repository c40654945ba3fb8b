/**
 * Where nothing else can end a kernel that spins, it ends itself. An invocation counts its steps, about one for each
 * statement. Past its budget it leaves every loop and sets `OVERDUE_WORD`, which makes those that start later give up too.
 *
 * SwiftShader pays for both sides of every branch, so loops get no more than a sum and a comparison.
 */
import { volume } from '../../../ir/kernel.ts';
import { OVERDUE_WORD } from '../abi.ts';
import type { Layout } from '../layout.ts';
import { atom, compound, read, unsigned, varying, type Expression, type Variable } from '../syntax/expression.ts';
import { bodiesOf, when, withBodies, type Body, type Statement } from '../syntax/statement.ts';

/** `stepsAtStart`. */
export const BUDGET_WORKGROUP_VARIABLES = 1;

/** A software adapter runs so many invocations as one, and turns to the next ones at each barrier. */
const LANES = 4;
const BARRIER_STEPS = 50;
/** Counts the loops that hold a barrier, and is uniform, as the way out of them must be. */
const GROUP_STEPS: Variable = { name: 'groupSteps', type: 'u32' };
const IS_OVERDUE = 'steps >= MOST_STEPS';
const JOIN = 'join_budget()';
const REPORT = 'report_budget()';

export function budgetDeclarations(mostSteps: number): string {
  return `// A browser cannot end a kernel on a software adapter, so one that takes too many steps gives up.
const MOST_STEPS = ${unsigned(mostSteps)};
var<private> steps: u32;
var<workgroup> stepsAtStart: u32;

fn ${JOIN} { if (atomicLoad(&scratch[${OVERDUE_WORD}]) != 0u) { steps = MOST_STEPS; } }

fn ${REPORT} { if (${IS_OVERDUE}) { atomicStore(&scratch[${OVERDUE_WORD}], launch.tag | 1u); } }

fn steps_of_group() -> u32 {
  stepsAtStart = steps;
  return workgroupUniformLoad(&stepsAtStart);
}`;
}

/** For every function. */
export function countingSteps(body: Body, layout: Layout): Statement[] {
  const leaveLoops = (original: Statement): Statement => {
    const statement = withBodies(original, (inner) => inner.map(leaveLoops));
    if (statement.kind !== 'loop') return statement;
    const cost = 1 + stepsIn(statement.body);
    const head: Statement[] = hasBarrier(statement)
      ? [
          setGroupSteps(compound`${read(GROUP_STEPS)} + ${unsigned(Math.ceil(cost * turnsOf(layout)))}`),
          when(compound`${read(GROUP_STEPS)} >= MOST_STEPS`, effect('steps = MOST_STEPS'), { kind: 'break' }),
        ]
      : [count(cost), when(varying(atom(IS_OVERDUE)), { kind: 'break' })];
    return { ...statement, body: [...head, ...statement.body] };
  };
  return [count(stepsIn(body)), ...body.map(leaveLoops)];
}

/** For an entry point that runs each work-item from its start to its end. */
export function sharingBudget(body: Body): Statement[] {
  const visit = (statements: Body, isInLoop: boolean): Statement[] =>
    statements.flatMap((statement) => {
      if (statement.kind === 'return') return [effect(REPORT), statement];
      if (statement.kind === 'barrier' && !isInLoop) return [effect(REPORT), statement, effect(JOIN)];
      return withBodies(statement, (inner) => visit(inner, isInLoop || statement.kind === 'loop'));
    });
  const start = body.some(hasLoopWithBarrier) ? [setGroupSteps(atom('steps_of_group()'))] : [];
  return [effect(JOIN), ...start, ...visit(body, false), effect(REPORT)];
}

/** For the line that runs a work-item to its next barrier, in an entry point that goes in rounds. */
export function sharingBudgetInRounds(resume: string, giveUp: string, layout: Layout): string[] {
  const round = `steps += ${unsigned(2 * BARRIER_STEPS * turnsOf(layout))};`;
  return [`${JOIN};`, resume, round, `${REPORT};`, `if (${IS_OVERDUE}) { ${giveUp} }`];
}

function turnsOf({ workgroupSize }: Layout): number {
  return Math.ceil(volume(workgroupSize) / LANES);
}

function effect(text: string): Statement {
  return { kind: 'effect', action: atom(text) };
}

function count(steps: number): Statement {
  return effect(`steps += ${unsigned(Math.ceil(steps))}`);
}

function setGroupSteps(value: Expression): Statement {
  return { kind: 'assign', variable: GROUP_STEPS, value };
}

function hasBarrier(statement: Statement): boolean {
  return statement.kind === 'barrier' || bodiesOf(statement).flat().some(hasBarrier);
}

function hasLoopWithBarrier(statement: Statement): boolean {
  return statement.kind === 'loop' ? hasBarrier(statement) : bodiesOf(statement).flat().some(hasLoopWithBarrier);
}

/** Each branch is taken to be as likely as the others. An inner loop counts for itself. */
function stepsIn(body: Body): number {
  return body.reduce((sum, statement) => {
    const branches = statement.kind === 'loop' ? [] : bodiesOf(statement);
    const own = statement.kind === 'barrier' ? BARRIER_STEPS : 1;
    return branches.reduce((steps, branch) => steps + stepsIn(branch) / branches.length, sum + own);
  }, 0);
}
