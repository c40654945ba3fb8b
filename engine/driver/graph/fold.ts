import { present } from '../../expect.ts';
import type { ActionReport } from '../result.ts';

/** One box of a drawing: an action, or device libraries folded together. It has the id of its first action. */
export interface Step {
  readonly id: number;
  readonly actions: readonly [ActionReport, ...ActionReport[]];
  readonly inputs: readonly number[];
}

/** The libraries of a lane that feed the same action become one step. */
export function foldLibraries(actions: readonly ActionReport[]): Step[] {
  const consumers = new Map<number, number>();
  for (const { id, inputs, isDeviceLibrary } of actions.toReversed()) {
    for (const input of inputs) consumers.set(input, isDeviceLibrary ? (consumers.get(id) ?? id) : id);
  }
  const groups = new Map<string, [ActionReport, ...ActionReport[]]>();
  const stepOf = new Map<number, number>();
  for (const action of actions) {
    const key = action.isDeviceLibrary ? `${action.lane} into ${String(consumers.get(action.id))}` : String(action.id);
    const group = groups.get(key);
    if (group) group.push(action);
    else groups.set(key, [action]);
    stepOf.set(action.id, group?.[0].id ?? action.id);
  }
  return [...groups.values()].map((group) => {
    const { id } = group[0];
    const inputs = new Set(group.flatMap((action) => action.inputs.map((input) => present(stepOf.get(input)))));
    inputs.delete(id);
    return { id, actions: group, inputs: [...inputs] };
  });
}

/** A line for each step, in the style of `-ccc-print-phases`, with its lane and anything that went wrong there. */
export function foldedGraphText(actions: readonly ActionReport[]): string {
  return foldLibraries(actions)
    .map(({ id, inputs, actions: group }) => {
      const [{ kind, file, outputType, lane, isDeviceLibrary, status, mismatch }] = group;
      const fields = isDeviceLibrary
        ? [`device libraries (${group.filter((action) => action.file).length})`]
        : [kind, file === undefined ? `{${inputs.join(', ')}}` : `"${file}"`, outputType];
      const remarks = [...(status === 'failed' ? ['FAILED'] : []), ...(mismatch === undefined ? [] : [mismatch])];
      return `${[`${id}: ${fields.join(', ')} [${lane}]`, ...remarks].join('  <- ')}\n`;
    })
    .join('');
}
