import { present } from '../../expect.ts';
import { hasLoop } from '../../ir/analysis/instruction-bound.ts';
import type { IrFunction } from '../../ir/ir.ts';
import { localMemoryBytes, volume } from '../../ir/kernel.ts';
import { cloneFunction, instructionsOf, isCallTo } from '../../ir/rewrite.ts';
import { Binding, Window, type Shader, type ShaderVariant } from './abi.ts';
import * as entry from './emit/entry-point.ts';
import { printFunction, translateBody } from './emit/function.ts';
import { helpersCalledBy } from './emit/helpers.ts';
import { Memories } from './emit/memories.ts';
import { BUDGET_WORKGROUP_VARIABLES, budgetDeclarations, sharingBudget } from './emit/step-budget.ts';
import type { ShaderScope } from './emit/straight-code.ts';
import { fitsAdapter, planLayout } from './layout.ts';
import type { MemoryNeeds } from './lower/memory.ts';
import { Own } from './lower/operations.ts';
import { makeResumable } from './lower/resumable.ts';
import { placeStorageBarriers } from './lower/storage-barriers.ts';
import { specialize, type PreparedKernel } from './prepare.ts';
import { commentText } from './syntax/comments.ts';
import { braced, printBody } from './syntax/print.ts';
import { barriersAreUniform } from './syntax/uniformity.ts';
import { requireRoom } from './unsupported.ts';

export function generateShader(kernel: PreparedKernel, variant: ShaderVariant): Shader {
  const { fn, needs } = specialize(kernel, variant);
  return directShader(kernel, variant, fn, needs) ?? shaderInRounds(kernel, variant, fn, needs);
}

function directShader(
  kernel: PreparedKernel,
  variant: ShaderVariant,
  fn: IrFunction,
  needs: MemoryNeeds,
): Shader | undefined {
  if (!fitsAdapter(variant.groupSize, variant.limits)) return undefined;
  const plan = makePlan(kernel, variant, needs, 0);
  const { spillsLocal } = plan.layout;
  const own = cloneFunction(fn);
  if (!spillsLocal) placeStorageBarriers(own);
  let body = translateBody(own, plan);
  if (plan.layout.stepBudget !== undefined) body = { ...body, statements: sharingBudget(body.statements) };
  if (!barriersAreUniform(body.statements)) return undefined;
  const main = entry.directEntryPoint(plan.layout, kernel.info.hasWorkGroups, printBody(body, barrier(spillsLocal)));
  return { ...assemble(kernel, plan, [main]), barriers: new Map() };
}

function shaderInRounds(kernel: PreparedKernel, variant: ShaderVariant, fn: IrFunction, ownNeeds: MemoryNeeds): Shader {
  const { resume, needs, barriers } = makeResumable(fn, ownNeeds);
  const plan = makePlan(kernel, variant, needs, entry.ROUNDS_WORKGROUP_VARIABLES);
  const shader = assemble(kernel, plan, [
    entry.roundsEntryPoint(plan.layout, barrier(needs.written.has('global') || plan.layout.spillsLocal)),
    printFunction(entry.RESUME_FUNCTION, resume, plan, ...entry.RESUME_PARAMETERS),
  ]);
  return { ...shader, barriers };
}

function barrier(ordersStorage: boolean): string[] {
  return [...(ordersStorage ? ['storageBarrier();'] : []), 'workgroupBarrier();'];
}

function makePlan(kernel: PreparedKernel, variant: ShaderVariant, needs: MemoryNeeds, variables: number): ShaderScope {
  const { info, fn, library } = kernel;
  const localBytes = localMemoryBytes(info, volume(variant.groupSize), variant.localAccessorBytes);
  requireRoom(info, 'bytes of captures', info.argumentBytes, Window.arguments.size);
  requireRoom(info, 'bytes of local memory', localBytes, Window.local.size);
  requireRoom(info, 'bytes of private memory for each work-item', needs.privateBytes, Window.private.size);
  const hasLock = instructionsOf(fn).some((instruction) => isCallTo(instruction, Own.tryLock));
  const stepBudget = hasLoop(fn) ? variant.limits.steps : undefined;
  const layout = planLayout(variant, {
    argumentBytes: info.argumentBytes,
    localBytes,
    privateBytes: needs.privateBytes,
    workgroupVariables: variables + Number(hasLock) + (stepBudget === undefined ? 0 : BUDGET_WORKGROUP_VARIABLES),
  });
  return {
    layout: { ...layout, stepBudget },
    memories: new Memories(layout, needs),
    functionNames: libraryNames(library),
  };
}

function libraryNames(library: readonly IrFunction[]): Map<string, string> {
  const taken = new Set<string>();
  return new Map(
    library.map(({ name }) => {
      let spelled = `lib_${name.replace(/^_+(syclpad_)?/, '').replace(/\W/g, '_')}`;
      while (taken.has(spelled)) spelled += '_';
      taken.add(spelled);
      return [name, spelled];
    }),
  );
}

function assemble(
  { info, library }: PreparedKernel,
  plan: ShaderScope,
  kernelCode: readonly string[],
): Omit<Shader, 'barriers'> {
  const { layout, memories, functionNames } = plan;
  const libraryCode = library.map((fn) => printFunction(present(functionNames.get(fn.name)), fn, plan));
  const { variables, functions } = memories.declarations();
  const ownCode = [...kernelCode, ...functions, ...libraryCode].join('\n\n');
  const budget = layout.stepBudget === undefined ? [] : [budgetDeclarations(layout.stepBudget)];
  const code = [ownCode, ...helpersCalledBy(ownCode), ...budget].join('\n\n');

  const launchSpace = layout.launchIsUniform ? 'uniform' : 'storage, read';
  const scratch = `@group(0) @binding(${Binding.scratch}) var<storage, read_write> scratch: array<atomic<u32>>;`;
  const head = [
    `// ${commentText(info.name)}`,
    '// Memory is arrays of 32-bit words. `heap` mirrors the buffers and USM, from the word address `heapStart`.',
    ...braced('struct Launch', [
      'globalSize: vec3u, heapStart: u32,',
      'groupCount: vec3u, constants: u32,',
      'firstGroup: vec3u, messages: u32,',
      'zero: u32, tag: u32,',
      `@align(16) arguments: array<vec4u, ${layout.argumentWords / 4}>,`,
    ]),
    '',
    `@group(0) @binding(${Binding.launch}) var<${launchSpace}> launch: Launch;`,
    ...(code.includes('scratch[') ? [scratch] : []),
    ...variables,
    ...entry.entryPointVariables(layout),
    `const groupSize = vec3u(${layout.variant.groupSize.join(', ')});`,
  ];
  return {
    code: `${head.join('\n')}\n\n${code}\n`,
    launchBytes: layout.launchBytes,
    launchBinding: layout.launchIsUniform ? 'uniform' : 'read-only-storage',
    scratchBytesPerGroup: 4 * layout.scratchWordsPerGroup,
    hasStepBudget: budget.length > 0,
  };
}
