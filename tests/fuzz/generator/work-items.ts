/** The shape of a launch, and what a work-item can ask about its place in it. */
import { SUB_GROUP_SIZES } from '../../../engine/ir/kernel.ts';
import type { Random } from './random.ts';
import { Spread, type Launch, type Scope, type Variable } from './scope.ts';
import { U32 } from './types.ts';

/** By the number of dimensions. The largest group does not fit every WebGPU adapter. */
const SIDES = [
  [1, 3, 7, 8, 12, 16, 20, 32, 33, 48, 64, 67, 100, 260],
  [1, 2, 3, 4, 4, 5, 8, 8, 9, 12],
  [1, 2, 3, 4, 4, 5],
];

export function newLaunch(random: Random): Launch {
  const dimensions = random.pick([1, 1, 2, 3]);
  const local = random.several(dimensions, dimensions, () => random.pick(SIDES[dimensions - 1]));
  const global = local.map((side) => side * random.between(1, dimensions === 1 ? 3 : 2));
  if (random.chance(0.35)) return { global: global.map((side) => side + random.below(3)) };
  return { global, local, subGroupSize: random.chance(0.45) ? random.pick(SUB_GROUP_SIZES) : undefined };
}

/** `own` indexes global arrays, and `rank` local ones. */
export function workItemValues({ random, declarations, launch }: Scope): Variable[] {
  const axis = () => random.below(launch.global.length);
  const { none, bySubGroup, byItem } = Spread;
  const ofRange = [
    ['own', 'item.get_linear_id()', byItem],
    ['position', `item.get_id(${axis()})`, byItem],
    ['extent', `item.get_range(${axis()})`, none],
  ] as const;
  const ofGroups = [
    ['size', 'item.get_group().get_local_linear_range()', none],
    ['rank', 'item.get_local_linear_id()', byItem],
    ['own', 'item.get_group_linear_id() * size + rank', byItem],
    ['position', `item.get_${random.pick(['global', 'local'])}_id(${axis()})`, byItem],
    ['extent', `item.get_${random.pick(['global', 'local', 'group'])}_range(${axis()})`, none],
    ['team', `item.get_group(${axis()})`, none],
  ] as const;
  const ofSubGroups = [
    ['lane', 'item.get_sub_group().get_local_linear_id()', byItem],
    ['lanes', 'item.get_sub_group().get_local_linear_range()', bySubGroup],
    ['squad', 'item.get_sub_group().get_group_linear_id()', bySubGroup],
  ] as const;
  return [...(launch.local ? ofGroups : ofRange), ...(launch.subGroupSize ? ofSubGroups : [])].map(
    ([name, initial, spread]) => {
      declarations.push({ kind: 'private', name, type: U32.name, initial });
      return { name, type: U32, space: 'fixed', spread };
    },
  );
}
