/** The two ways to run a work-group: with WGSL's own barriers, or in rounds from one barrier to the next. */
import { volume } from '../../../ir/kernel.ts';
import { FINISHED } from '../../../ir/passes/split-barriers.ts';
import { DIVERGENCE_WORD, ENTRY_POINT, POINT_BITS, SCRATCH_HEAD_WORDS } from '../abi.ts';
import type { Layout } from '../layout.ts';
import { unsigned } from '../syntax/expression.ts';
import { braced } from '../syntax/print.ts';
import { sharingBudgetInRounds } from './step-budget.ts';

export const RESUME_FUNCTION = 'resume';
export const RESUME_PARAMETERS = ['groupId: vec3u', 'localId: vec3u', 'globalId: vec3u'];

/** `arrivals` and `verdict`. */
export const ROUNDS_WORKGROUP_VARIABLES = 2;

const GLOBAL_ID = 'groupId * groupSize + localId';

/** One invocation for each work-item, which runs `body`. */
export function directEntryPoint(layout: Layout, hasWorkGroups: boolean, body: readonly string[]): string {
  const builtins = ['@builtin(local_invocation_id) localId: vec3u'];
  if (layout.spillsPrivate) builtins.push('@builtin(local_invocation_index) item: u32');
  return entryPoint(layout, builtins, [
    `let globalId = ${GLOBAL_ID};`,
    ...(hasWorkGroups ? [] : ['if (any(globalId >= launch.globalSize)) { return; }']),
    ...placePrivateMemory(layout),
    ...body,
  ]);
}

/** Each invocation resumes its work-items in turn, and then the group decides together who may go on. */
export function roundsEntryPoint(layout: Layout, barrier: readonly string[]): string {
  const { fold, workgroupSize, variant } = layout;
  const [x, y] = variant.groupSize;
  const finished = unsigned(FINISHED);
  const resume = `point = ${RESUME_FUNCTION}(point, groupId, localId, ${GLOBAL_ID});`;
  const resumeItem = [
    `let localId = vec3u(item % ${x}u, item / ${x}u % ${y}u, item / ${x * y}u);`,
    ...placePrivateMemory(layout),
    ...(layout.stepBudget === undefined ? [resume] : sharingBudgetInRounds(resume, `point = ${finished};`, layout)),
    'points[slot] = point;',
  ];
  const visitItem = [
    `let item = slot * ${volume(workgroupSize)}u + invocation;`,
    `var point = select(${finished}, points[slot], item < ${volume(variant.groupSize)}u);`,
    ...braced(`if (point != ${finished} && (point % 2u == 1u || (waiting & AT_SUB_GROUP_BARRIER) == 0u))`, resumeItem),
    `if (point != ${finished}) { mine |= select(AT_WORK_GROUP_BARRIER, AT_SUB_GROUP_BARRIER, point % 2u == 1u); }`,
    `if (item < ${volume(variant.groupSize)}u) { mine |= (point << ONES) | (~point << ZEROS); }`,
    'highest = max(highest, point);',
  ];
  const round = [
    'var mine = 0u;',
    'var highest = 0u;',
    ...braced(`for (var slot = 0u; slot < ${fold}u; slot++)`, visitItem),
    'if (mine != 0u) { atomicOr(&arrivals, mine); }',
    ...barrier,
    'if (invocation == 0u) { verdict = atomicExchange(&arrivals, 0u); }',
    'waiting = workgroupUniformLoad(&verdict);',
    'if ((waiting & (AT_WORK_GROUP_BARRIER | AT_SUB_GROUP_BARRIER)) == 0u) { break; }',
    'let areApart = ((waiting >> ONES) & (waiting >> ZEROS)) != 0u;',
    ...braced(`if (areApart && (waiting & AT_SUB_GROUP_BARRIER) == 0u && highest != ${finished})`, [
      `atomicMax(&scratch[${DIVERGENCE_WORD}], launch.tag | highest);`,
    ]),
  ];
  return [
    'const AT_WORK_GROUP_BARRIER = 1u;',
    'const AT_SUB_GROUP_BARRIER = 2u;',
    '// Where the set and the clear bits of all resume points are gathered. A bit in both shows a divergent barrier.',
    'const ONES = 2u;',
    `const ZEROS = ${2 + POINT_BITS}u;`,
    'var<workgroup> arrivals: atomic<u32>;',
    'var<workgroup> verdict: u32;',
    '',
    `// In each round, every work-item that may go on runs to its next barrier. Its resume point is ${FINISHED} at the end, and`,
    '// otherwise odd at a sub-group barrier. Those at a work-group barrier wait until no one is at the other kind.',
    entryPoint(
      layout,
      ['@builtin(local_invocation_index) invocation: u32'],
      [`var points: array<u32, ${fold}>;`, 'var waiting = 0u;', ...braced('loop', round)],
    ),
  ].join('\n');
}

/** What the entry point sets for the accesses to memory. */
export function entryPointVariables({ spillsLocal, spillsPrivate, fold }: Layout): string[] {
  return [
    ...(spillsLocal ? ['var<private> localStart: u32;'] : []),
    ...(spillsPrivate || fold > 1 ? ['var<private> privateStart: u32;'] : []),
  ];
}

function entryPoint(layout: Layout, builtins: readonly string[], body: readonly string[]): string {
  const parameters = ['@builtin(workgroup_id) workgroup: vec3u', ...builtins];
  const start = ['let groupId = launch.firstGroup + workgroup;'];
  if (layout.scratchWordsPerGroup > 0) {
    parameters.push('@builtin(num_workgroups) workgroups: vec3u');
    start.push(
      'let place = (workgroup.z * workgroups.y + workgroup.y) * workgroups.x + workgroup.x;',
      `let scratchStart = ${SCRATCH_HEAD_WORDS}u + place * ${layout.scratchWordsPerGroup}u;`,
    );
  }
  if (layout.spillsLocal) start.push('localStart = scratchStart;');
  return [
    `@compute @workgroup_size(${layout.workgroupSize.join(', ')})`,
    ...braced(`fn ${ENTRY_POINT}(${parameters.join(', ')})`, [...start, ...body]),
  ].join('\n');
}

function placePrivateMemory({ spillsLocal, spillsPrivate, localWords, privateWords, fold }: Layout): string[] {
  if (spillsPrivate) return [`privateStart = scratchStart + ${spillsLocal ? localWords : 0}u + item;`];
  return fold > 1 ? [`privateStart = slot * ${privateWords}u;`] : [];
}
