import { HOST_TRIPLE } from '../../formats/object-file.ts';
import { bundleIdOf, shortNameOf } from '../command/targets.ts';
import type { Build } from '../inputs.ts';
import { type Action, actionsOf, type Root } from './action.ts';

const EXTENSIONS: Partial<Record<string, string>> = {
  ir: 'bc',
  assembler: 's',
  object: 'o',
  tempfiletable: 'table',
  tempfilelist: 'txt',
  'cuda-fatbin': 'fatbin',
  'hip-fatbin': 'hipfb',
};

/** Nodes that are no job of their own. */
const PASSIVE_KINDS = new Set(['input', 'offload', 'preprocessor']);

/** The text of `-###`: a line for each job, with the options that tell it from its neighbours. */
export function printJobs(build: Build, roots: readonly Root[]): string {
  const actions = actionsOf(roots);
  const outputOf = (action: Action): string =>
    roots.find((root) => root.action === action)?.output ??
    `/tmp/${actions.indexOf(action)}.${EXTENSIONS[action.type] ?? 'out'}`;
  const filesOf = (action: Action): string[] => {
    if (action.file !== undefined) return [action.file];
    if (!PASSIVE_KINDS.has(action.kind)) return [outputOf(action)];
    return action.inputs.slice(0, 1).flatMap(filesOf);
  };
  const jobs = actions
    .filter(({ kind }) => !PASSIVE_KINDS.has(kind))
    .map((action) => [...commandOf(action, build), '-o', outputOf(action), ...action.inputs.flatMap(filesOf)]);
  return [
    "syclpad: note: a model of DPC++'s jobs, with their main options only; each temporary file has its node's number\n",
    ...jobs.map((words) => ` ${words.map((word) => JSON.stringify(word)).join(' ')}\n`),
  ].join('');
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
      const ids = [...build.targets.map((each) => `sycl-${bundleIdOf(each)}`), `host-${HOST_TRIPLE}`];
      return ['clang-offload-bundler', `-targets=${ids.join(',')}`, ...(role === 'unbundle' ? ['-unbundle'] : [])];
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
