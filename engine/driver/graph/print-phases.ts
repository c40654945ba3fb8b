import { HOST_TRIPLE } from '../../formats/object-file.ts';
import { laneOf } from '../command/targets.ts';
import { type Action, bindingsOf, type Root } from './action.ts';

/** How a node's own line starts, and how those of its inputs do. */
const BRANCHES = {
  root: { own: '', inherited: '' },
  first: { own: '+- ', inherited: '   ' },
  later: { own: '|- ', inherited: '|  ' },
};

/** The text of `-ccc-print-phases`. */
export function printPhases(roots: readonly Root[]): string {
  const ids = new Map<Action, number>();
  const lines: string[] = [];
  const print = (action: Action, indent: string, branch: keyof typeof BRANCHES): number => {
    const known = ids.get(action);
    if (known !== undefined) return known;
    const { own, inherited } = BRANCHES[branch];
    const inputs = action.inputs.map((input, index) => print(input, indent + inherited, index ? 'later' : 'first'));
    const id = ids.size;
    ids.set(action, id);
    lines.push(`${indent}${own}${id}: ${fieldsOf(action, inputs).join(', ')}\n`);
    return id;
  };
  for (const { action } of roots) print(action, '', 'root');
  return lines.join('');
}

function fieldsOf(action: Action, inputIds: readonly number[]): string[] {
  const { kind, type, inputs, side, target, file } = action;
  if (kind === 'offload') {
    const bound = bindingsOf(action).map((each, index) => {
      const binding = `${inputs[index]?.side ?? 'host'}-sycl (${each ? laneOf(each) : HOST_TRIPLE})`;
      return `"${binding}" {${String(inputIds[index])}}`;
    });
    return [kind, ...bound, type];
  }
  const place = side ? [`(${side}-sycl${target?.architecture ? `, ${target.architecture}` : ''})`] : [];
  return [kind, file === undefined ? `{${inputIds.join(', ')}}` : `"${file}"`, type, ...place];
}
