/** Runs a graph. Every node starts as soon as its inputs are there. */
import { StageFailure } from '../../compile/context.ts';
import { DiagnosticError, diagnosticsOf } from '../../diagnostic.ts';
import { present } from '../../expect.ts';
import { type Action, actionsOf } from '../graph/action.ts';
import type { Plan } from '../prepare.ts';
import type { ActionReport } from '../result.ts';
import type { Artifact } from './artifacts.ts';
import { describeGraph } from './describe.ts';
import { IMAGE_GENERATORS } from './image-generators.ts';
import { filesOf, type NodeFile } from './node-files.ts';
import { outputFiles } from './outputs.ts';
import { Job, type Session } from './session.ts';
import { STEPS } from './steps.ts';

export interface Execution {
  readonly graph: readonly ActionReport[];
  /** Those of the roots that were reached. */
  readonly outputs: ReadonlyMap<string, Uint8Array>;
  /** What each node gave: the files that it made or, if it made none, those that it passed on. */
  readonly files: ReadonlyMap<number, readonly NodeFile[]>;
}

export async function executeGraph(
  session: Session,
  plan: Plan,
  onProgress?: (graph: readonly ActionReport[]) => void,
): Promise<Execution> {
  const { roots, obstacle } = plan;
  const actions = actionsOf(roots);
  const graph = describeGraph(plan);
  const files = new Map<number, readonly NodeFile[]>();
  onProgress?.([...graph]);

  /** Undefined when the node failed, or an input did. */
  const results = new Map<Action, Promise<readonly Artifact[] | undefined>>();
  const run = async (action: Action, id: number): Promise<readonly Artifact[] | undefined> => {
    const report = present(graph[id]);
    const isDoomed = action === obstacle?.action;
    // DPC++ runs its jobs in order, so it meets an obstacle only after all the earlier ones have passed.
    const awaited = isDoomed ? actions.slice(0, id) : action.inputs;
    const received = await Promise.all(awaited.map((input) => present(results.get(input))));
    if (!received.every((artifacts) => artifacts !== undefined)) return undefined;
    const inputs = [...new Set(received.flat())];
    const { outputs, ...outcome } = isDoomed
      ? failure(new Job(session), new DiagnosticError([obstacle.diagnostic]))
      : await runAction(session, action, inputs);

    const made = outputs?.filter((artifact) => !inputs.includes(artifact)) ?? [];
    const passedOn = outputs?.length ? report.inputs.flatMap((input) => files.get(input) ?? []) : [];
    const output = roots.find((root) => root.action === action)?.output;
    const given = made.length > 0 ? filesOf(made, action, output) : [...new Set(passedOn)];
    files.set(id, given);
    graph[id] = { ...report, ...outcome, files: given.map(({ name }) => name) };
    if (STEPS[action.role].run) onProgress?.([...graph]);
    return outputs;
  };
  const reached = obstacle ? actions.slice(0, actions.indexOf(obstacle.action) + 1) : actions;
  reached.forEach((action, id) => results.set(action, run(action, id)));
  await Promise.all(results.values());

  const written = await Promise.all(
    roots.map(async ({ action, output }) => {
      const artifacts = await results.get(action);
      return artifacts && output !== undefined ? outputFiles(session.build, output, artifacts) : [];
    }),
  );
  onProgress?.([...graph]);
  return { graph, outputs: new Map(written.flat()), files };
}

type Outcome = Pick<ActionReport, 'status' | 'ms' | 'failure'> & { readonly outputs?: readonly Artifact[] };

async function runAction(session: Session, action: Action, inputs: readonly Artifact[]): Promise<Outcome> {
  const step = STEPS[action.role];
  if (!step.run) return { status: step.status, ms: 0, outputs: inputs };
  const job = new Job(session);
  try {
    const outputs = await step.run(job, action, inputs);
    const status = makesNoCode(action) ? 'modelled' : (job.effort ?? step.status);
    // A node that only waited for another's work took no time of its own.
    return { status, ms: job.busyMs, outputs };
  } catch (error) {
    return failure(job, error);
  }
}

function failure(job: Job, error: unknown): Outcome {
  if (error instanceof StageFailure) {
    // A failure is marked on the node that met it, and not on those that would have shared its work.
    return job.effort === 'ran'
      ? { status: 'failed', ms: job.busyMs, failure: job.said }
      : { status: 'not-run', ms: 0 };
  }
  const diagnostics = diagnosticsOf(error);
  job.session.log.addDiagnostics(diagnostics);
  return { status: 'failed', ms: job.busyMs, failure: new DiagnosticError(diagnostics).message };
}

function makesNoCode({ role, target }: Action): boolean {
  return role === 'generate-image' && IMAGE_GENERATORS[present(target).family].warning !== undefined;
}
