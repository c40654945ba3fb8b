/** Runs a graph. Every node starts as soon as its inputs are there. */
import { StageFailure } from '../../compile/context.ts';
import { diagnosticsOf } from '../../diagnostic.ts';
import { present } from '../../expect.ts';
import { laneOf } from '../command/targets.ts';
import { type Action, actionsOf, type Root } from '../graph/action.ts';
import type { ActionReport } from '../result.ts';
import { type Artifact, sizeOfNew } from './artifacts.ts';
import { IMAGE_GENERATORS } from './image-generators.ts';
import { outputFiles } from './outputs.ts';
import { Job, type Session } from './session.ts';
import { STEPS } from './steps.ts';

export interface Execution {
  readonly graph: readonly ActionReport[];
  /** Those of the roots that were reached. */
  readonly outputs: ReadonlyMap<string, Uint8Array>;
}

/** The graph before anything has run. */
export function describeGraph(roots: readonly Root[]): ActionReport[] {
  const actions = actionsOf(roots);
  return actions.map((action, id) => {
    const { description } = STEPS[action.role];
    return {
      id,
      kind: action.kind,
      inputs: action.inputs.map((input) => actions.indexOf(input)),
      outputType: action.type,
      file: action.file,
      lane: action.target ? laneOf(action.target) : 'host',
      isDeviceLibrary: action.role === 'device-library',
      status: 'not-run',
      description: typeof description === 'string' ? description : description(action),
      ms: 0,
    };
  });
}

export async function executeGraph(
  session: Session,
  roots: readonly Root[],
  onProgress?: (graph: readonly ActionReport[]) => void,
): Promise<Execution> {
  const graph = describeGraph(roots);
  onProgress?.([...graph]);

  /** Undefined when the node failed, or an input did. */
  const results = new Map<Action, Promise<readonly Artifact[] | undefined>>();
  const run = async (action: Action, id: number): Promise<readonly Artifact[] | undefined> => {
    const received = await Promise.all(action.inputs.map((input) => present(results.get(input))));
    if (!received.every((artifacts) => artifacts !== undefined)) return undefined;
    const { outputs, ...outcome } = await runAction(session, action, [...new Set(received.flat())]);
    graph[id] = { ...present(graph[id]), ...outcome };
    if (STEPS[action.role].run) onProgress?.([...graph]);
    return outputs;
  };
  actionsOf(roots).forEach((action, id) => results.set(action, run(action, id)));

  const files = await Promise.all(
    roots.map(async ({ action, output }) => {
      const artifacts = await results.get(action);
      return artifacts && output !== undefined ? outputFiles(session.build, output, artifacts) : [];
    }),
  );
  onProgress?.([...graph]);
  return { graph, outputs: new Map(files.flat()) };
}

type Outcome = Pick<ActionReport, 'status' | 'ms' | 'outputBytes'> & { readonly outputs?: readonly Artifact[] };

async function runAction(session: Session, action: Action, inputs: readonly Artifact[]): Promise<Outcome> {
  const step = STEPS[action.role];
  if (!step.run) return { status: step.status, ms: 0, outputs: inputs };
  const job = new Job(session);
  try {
    const outputs = await step.run(job, action, inputs);
    const status = makesNoCode(action) ? 'modelled' : (job.effort ?? step.status);
    // A node that only waited for another's work took no time of its own.
    return { status, ms: job.busyMs, outputBytes: sizeOfNew(outputs, inputs), outputs };
  } catch (error) {
    if (!(error instanceof StageFailure)) session.log.addDiagnostics(diagnosticsOf(error));
    // A failure is marked on the node that met it, and not on those that would have shared its work.
    const borrowed = error instanceof StageFailure && job.effort !== 'ran';
    return borrowed ? { status: 'not-run', ms: 0 } : { status: 'failed', ms: job.busyMs };
  }
}

function makesNoCode({ role, target }: Action): boolean {
  return role === 'generate-image' && IMAGE_GENERATORS[present(target).family].warning !== undefined;
}
