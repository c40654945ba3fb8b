/** A model of the commands that DPC++'s driver runs, with the options that tell each from its neighbours. */
import { present } from '../../expect.ts';
import { entryIdOf, HOST_TRIPLE } from '../../formats/object-file.ts';
import { bundleIdOf, shortNameOf } from '../command/targets.ts';
import type { Build } from '../inputs.ts';
import { type Action, actionsOf, isJob, type Root } from './action.ts';

/** `temporaries` names what each job writes, unless that is a root's output. */
export function planJobs(
  build: Build,
  roots: readonly Root[],
  temporaries: ReadonlyMap<Action, string>,
): Map<Action, string[]> {
  const outputs = new Map(temporaries);
  for (const { action, output } of roots) {
    if (output !== undefined) for (const job of finalJobsOf(action)) outputs.set(job, output);
  }
  const filesOf = (action: Action): string[] =>
    isJob(action) || action.file !== undefined
      ? [action.file ?? outputs.get(action) ?? []].flat()
      : action.inputs.slice(0, 1).flatMap(filesOf);
  const jobs = actionsOf(roots).filter(isJob);
  return new Map(
    jobs.map((job) => {
      const output = filesOf(job).flatMap((file) => ['-o', file]);
      return [job, [...commandOf(job, build), ...output, ...job.inputs.flatMap(filesOf)]];
    }),
  );
}

/** The jobs whose result is a root's own output. */
export function finalJobsOf(action: Action): Action[] {
  if (action.role === 'keep-ir') return [action, ...action.inputs];
  return isJob(action) ? [action] : action.inputs.slice(0, 1).flatMap(finalJobsOf);
}

/** The text of `-###`. */
export function printJobs(jobs: ReadonlyMap<Action, readonly string[]>): string {
  return [
    "syclpad: note: a model of DPC++'s jobs, with their main options only\n",
    ...Array.from(jobs.values(), (words) => ` ${words.map((word) => JSON.stringify(word)).join(' ')}\n`),
  ].join('');
}

export function toolOf(action: Action, build: Build): string {
  return present(commandOf(action, build)[0]);
}

function commandOf({ role, kind, type, target, origin }: Action, build: Build): string[] {
  const cpu = target?.architecture ? ['-target-cpu', target.architecture] : [];
  const clang = ['clang', '-cc1', '-triple', target?.triple ?? HOST_TRIPLE, ...cpu, `-O${build.level}`];
  switch (kind) {
    case 'compiler': {
      const pass = target ? ['-fsycl-is-device'] : build.sycl ? ['-fsycl-is-host'] : [];
      const standard = origin?.kind === 'source' ? build.standards[origin.language] : undefined;
      return [...clang, ...pass, ...(standard ? [`-std=${standard}`] : []), ...build.frontEndFlags];
    }
    case 'backend':
      return clang;
    case 'assembler':
      return target?.family === 'nvptx' ? ['ptxas', '--gpu-name', target.architecture ?? ''] : ['clang', '-cc1as'];
    case 'backend-compiler': {
      const devices = target?.architecture ?? target?.intelDevices?.join(',');
      return target?.family === 'intel-gpu' ? ['ocloc', ...(devices ? ['-device', devices] : [])] : ['opencl-aot'];
    }
    case 'linker':
      if (role !== 'vendor-tool') return [target ? 'llvm-link' : 'ld'];
      return [type === 'cuda-fatbin' ? 'fatbinary' : type === 'image' ? 'lld' : 'clang-offload-bundler'];
    case 'clang-offload-bundler':
    case 'clang-offload-unbundler': {
      const ids = [...build.targets.map((each) => entryIdOf(bundleIdOf(each))), `host-${HOST_TRIPLE}`];
      return ['clang-offload-bundler', `-targets=${ids.join(',')}`, ...(role !== 'bundle' ? ['-unbundle'] : [])];
    }
    case 'clang-offload-wrapper':
      return [kind, `-host=${HOST_TRIPLE}`, ...(target ? [`-target=${shortNameOf(target)}`] : []), '-kind=sycl'];
    case 'sycl-post-link':
      return build.split === 'off' ? [kind] : [kind, `-split=${build.split?.replace('per_', '') ?? 'auto'}`];
    case 'foreach':
      return ['llvm-foreach'];
    default:
      return [kind];
  }
}
