import type { BuiltFor } from '../tree.ts';
import type { Part } from '../tree-builder.ts';

/** What may stand between a triple's system and an architecture. */
const ENVIRONMENTS = ['', 'unknown', 'sycldevice', 'gnu'];

/** From `nvptx64-nvidia-cuda-sm_90`, in any of the spellings that bundles have had. */
export function builtForTriple(triple: string): BuiltFor {
  const [target = '', , , ...rest] = triple.split('-');
  const architecture = rest.slice(ENVIRONMENTS.includes(rest[0] ?? '') ? 1 : 0).join('-');
  return builtForTarget(target, architecture);
}

/** Some tools write `generic`, or the target again, where there is no architecture. */
export function builtForTarget(target: string, architecture = ''): BuiltFor {
  return { target, architecture: ['', 'generic', target].includes(architecture) ? undefined : architecture };
}

/** What code says of itself counts only where its container has not said. */
export function suggestTarget(part: Part, { target, architecture }: BuiltFor): void {
  const known = part.facts.builtFor;
  part.learn({ builtFor: { target: known?.target ?? target, architecture: known?.architecture ?? architecture } });
}

export function targetLabel({ target, architecture }: BuiltFor): string {
  return architecture ? `${target} (${architecture})` : target;
}
