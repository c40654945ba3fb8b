import { present } from '../../expect.ts';
import { laneOf, type Target } from '../command/targets.ts';
import type { ActionReport } from '../result.ts';
import { joinCommandLine } from '../split-command.ts';
import { STEPS } from './steps.ts';
import { type Action, actionsOf, bindingsOf } from '../graph/action.ts';
import { firstMismatch } from '../graph/mismatch.ts';
import type { Plan } from '../prepare.ts';

/** The graph before anything has run. */
export function describeGraph({ build, roots, jobs }: Plan): ActionReport[] {
  const actions = actionsOf(roots);
  const ids = new Map(actions.map((action, id) => [action, id]));
  const consumers = new Map(actions.flatMap((action) => action.inputs.map((input) => [input, action] as const)));
  /** DPC++ prints no target for a bundled library, which stands in the lane of the link that takes it. */
  const targetOf = (action: Action): Target | undefined =>
    action.target ?? (isDeviceLibrary(action) ? targetOf(present(consumers.get(action))) : undefined);

  return actions.map((action, id) => {
    const { description } = STEPS[action.role];
    const target = targetOf(action);
    const bindings = action.kind === 'offload' ? bindingsOf(action).filter((bound) => bound !== undefined) : [];
    const job = jobs.get(action);
    return {
      id,
      kind: action.kind,
      inputs: action.inputs.map((input) => present(ids.get(input))),
      outputType: action.type,
      file: action.file,
      lane: target ? laneOf(target) : 'host',
      isDeviceLibrary: isDeviceLibrary(action),
      status: build.print ? 'listed' : 'not-run',
      description: typeof description === 'string' ? description : description(action),
      command: job && joinCommandLine(job),
      bindings: bindings.map(laneOf),
      mismatch: firstMismatch(bindings, build.targets),
      ms: 0,
      files: [],
    };
  });
}

function isDeviceLibrary({ role }: Action): boolean {
  return role === 'device-library' || role === 'unbundle-library';
}
