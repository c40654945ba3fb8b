import { shortNameOf, type Target } from '../command/targets.ts';

/** A triple with the architecture that a node of the graph binds to it. */
export type Binding = Pick<Target, 'triple' | 'architecture'>;

const VENDORS = [
  { name: 'NVIDIA', triple: /^nvptx/, architecture: /^sm_/ },
  { name: 'AMD', triple: /^amdgcn/, architecture: /^gfx/ },
];

/** Says what is wrong with a binding, if anything is. `others` are the graph's other bindings. */
export function mismatchOf(binding: Binding, others: readonly Binding[]): string | undefined {
  const { triple, architecture } = binding;
  const name = shortNameOf(binding);
  const vendor = VENDORS.find((each) => each.triple.test(triple));
  if (architecture === undefined) {
    const usual = vendor && others.find((other) => other.triple === triple && other.architecture)?.architecture;
    return usual && `${name} has no architecture here, though it has ${usual} elsewhere in the graph`;
  }
  const owner = VENDORS.find((each) => each.architecture.test(architecture));
  if (owner === vendor) return undefined;
  return `${name} is paired with ${architecture}, which is ${owner ? `an ${owner.name}` : `no ${String(vendor?.name)}`} architecture`;
}

/** The first thing that is wrong with a node's bindings. */
export function firstMismatch(bindings: readonly Binding[], others: readonly Binding[]): string | undefined {
  return bindings.map((binding) => mismatchOf(binding, others)).find(Boolean);
}
