import { isWithin, linearize, product } from './index-space.ts';
import type { IndexSpace, TracedLaunch } from './records.ts';

export interface LaunchPicture {
  readonly form: 'plain' | 'hierarchical' | 'reduction';
  readonly space: IndexSpace;
  /** Linear ids in `space`, each once. */
  readonly marks: readonly number[];
}

/** The index space as the program states it, which is how findings name work-items too. */
export function pictureOf(launch: TracedLaunch, globalIds: readonly (readonly number[])[]): LaunchPicture {
  const space = launch.stated ?? launch.space;
  const marks = [...new Set(globalIds.filter((id) => isWithin(id, space)).map((id) => linearize(id, space.global)))];
  if (launch.stated?.local) return { form: 'hierarchical', space, marks };
  return { form: product(space.global) === product(launch.space.global) ? 'plain' : 'reduction', space, marks };
}
