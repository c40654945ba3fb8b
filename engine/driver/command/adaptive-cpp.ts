/** Command lines of AdaptiveCpp, which was called hipSYCL and Open SYCL before. */
import { joinCommandLine } from '../split-command.ts';
import type { CompilerCall } from './compilers.ts';
import { didYouMean, type Messages } from './messages.ts';

const OWN_OPTION = /^--(?:acpp|hipsycl|opensycl)-([^=]*)(?:=(.*))?$/s;
const TARGET_VARIABLES = ['ACPP_TARGETS', 'OPENSYCL_TARGETS', 'HIPSYCL_TARGETS'];

/** DPC++'s target for each back end, and the prefix of its aliases for single GPUs. */
const BACK_ENDS = new Map<string, readonly [target: string, aliasPrefix?: string]>([
  ['generic', ['spir64']],
  ['spirv', ['spir64']],
  ['omp', ['native_cpu']],
  ['cpu', ['native_cpu']],
  ['cuda', ['nvptx64-nvidia-cuda', 'nvidia_gpu_']],
  ['hip', ['amdgcn-amd-amdhsa', 'amd_gpu_']],
  ['rocm', ['amdgcn-amd-amdhsa', 'amd_gpu_']],
]);

export function translateAdaptiveCpp({ program, args, variables, messages }: CompilerCall): string[] {
  const options = new Map<string, string>();
  const others: string[] = [];
  const rest = [...args];
  for (let argument = rest.shift(); argument !== undefined; argument = rest.shift()) {
    const [, name, value] = OWN_OPTION.exec(argument) ?? [];
    if (name === undefined) others.push(argument);
    else if (name === 'dryrun') others.push('-###');
    else if (['targets', 'platform', 'gpu-arch'].includes(name)) options.set(name, value ?? rest.shift() ?? '');
    else {
      const suggestion = didYouMean(name, ['targets']);
      if (suggestion) messages.add('error', `unknown argument '${argument}'; did you mean '--acpp-targets'?`);
      else messages.add('note', `'${argument}' has no effect here: DPC++ has nothing like it`);
    }
  }
  const list =
    options.get('targets') ??
    (options.has('platform') ? [options.get('platform'), options.get('gpu-arch') ?? []].flat().join(':') : undefined) ??
    TARGET_VARIABLES.map((name) => variables.get(name)).find(Boolean) ??
    'generic';
  const targets = new Set(list.split(';').flatMap((entry) => (entry.trim() ? targetsOf(entry.trim(), messages) : [])));
  if (messages.hasErrors) return [];

  const translated = [
    '-fsycl',
    `-fsycl-targets=${[...targets].join(',')}`,
    ...others.filter((arg) => arg !== '-fsycl'),
  ];
  messages.add(
    'note',
    `syclpad models DPC++, not AdaptiveCpp, so this ${program} command is translated to: clang++ ${joinCommandLine(translated)}`,
  );
  return translated;
}

/** An entry is such as `omp`, `cuda:sm_70,sm_80` or `hip.integrated-multipass:gfx90a`. */
function targetsOf(entry: string, messages: Messages): string[] {
  const [flow = '', architectures = ''] = entry.split(':');
  const name = flow.replace(/[.-].*/, '');
  const [target, aliasPrefix] = BACK_ENDS.get(name) ?? [];
  if (target === undefined) {
    const hint = didYouMean(name, BACK_ENDS.keys()) || '; the targets are generic, omp, cuda:ARCH and hip:ARCH';
    messages.add('error', `unknown AdaptiveCpp target '${entry}'${hint}`);
    return [];
  }
  if (aliasPrefix === undefined || architectures === '') return [target];
  return architectures.split(',').map((architecture) => aliasPrefix + architecture.trim().replace(/^cc/, 'sm_'));
}
