import { present } from '../expect.ts';
import { isWithin, linearize, product } from './index-space.ts';
import type { IndexSpace, TracedLaunch } from './records.ts';

export interface LaunchPicture {
  readonly form: 'plain' | 'hierarchical' | 'reduction' | 'reduction-as-run';
  readonly space: IndexSpace;
  /** Linear ids in `space`, each once. */
  readonly marks: readonly number[];
}

/** The index space as the program states it, unless the work-items of findings have no place in that. */
export function pictureOf({ space, stated }: TracedLaunch, globalIds: readonly (readonly number[])[]): LaunchPicture {
  const ids = globalIds.filter((id) => isWithin(id, space));
  const marksIn = ({ global }: IndexSpace, placed = ids): number[] => [
    ...new Set(placed.map((id) => linearize(id, global))),
  ];
  if (stated?.local) {
    const { local } = stated;
    const firstItems = ids.map((group) => group.map((index, dimension) => index * present(local[dimension])));
    return { form: 'hierarchical', space: stated, marks: marksIn(stated, firstItems) };
  }
  const marks = marksIn(space);
  if (!stated || product(stated.global) === product(space.global))
    return { form: 'plain', space: stated ?? space, marks };
  return marks.length > 0 ? { form: 'reduction-as-run', space, marks } : { form: 'reduction', space: stated, marks };
}
