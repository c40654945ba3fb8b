import { getOrAdd } from '../get-or-add.ts';
import type { Selection } from '../runtime/selection/record.ts';

/** Selections that say the same: a selector called again, or kernels that were offered the same targets. */
export interface SelectionGroup {
  /** The first of them. */
  readonly selection: Selection;
  readonly count: number;
  readonly kernels: readonly string[];
}

export function groupSelections(selections: readonly Selection[]): SelectionGroup[] {
  const groups = new Map<string, { selection: Selection; count: number; kernels: string[] }>();
  for (const selection of selections) {
    const key = JSON.stringify(selection, (name, value: unknown) => (name === 'kernel' ? undefined : value));
    const group = getOrAdd(groups, key, () => ({ selection, count: 0, kernels: [] }));
    group.count++;
    if (selection.about === 'image') group.kernels.push(selection.kernel);
  }
  return [...groups.values()];
}
