/** From `-fsycl-targets` and the options that name architectures to the list of targets. */
import { AMD_ARCHITECTURES, INTEL_ARCHITECTURES, NVIDIA_ARCHITECTURES } from './architectures.ts';
import { didYouMean, type Messages } from './messages.ts';
import { AMDGCN, INTEL_GPU, isVendorGpu, laneOf, NVPTX, shortNameOf, SPIR64, type Target, TRIPLES } from './targets.ts';

export interface TargetRequest {
  /** From the last `-fsycl-targets`. */
  names?: string[];
  /** From `-Xsycl-target-backend[=TARGET]`, and from `-Xs`, which is for `all` targets. */
  readonly backendOptions: { readonly target: string | undefined; readonly text: string }[];
  /** From a plain `--offload-arch` or `--cuda-gpu-arch`. */
  readonly plainArchitectures: string[];
}

const DEFAULT_NVIDIA_ARCHITECTURE = 'sm_50';
const ARCHITECTURE_OPTION = /--(?:cuda-gpu|offload)-arch=(\S+)/g;
const INTEL_DEVICE_OPTION = /-device\s+(\S+)/g;
const BFLOAT16_ALIAS = /^(pvc|acm_g1[012]|dg2_g1[01]|bmg_g21|lnl_m)$/;
const BFLOAT16_DEVICE = /^(pvc|ats|dg2|bmg|lnl)/;

const ALIASES = new Map<string, Target>([
  ...NVIDIA_ARCHITECTURES.map((name) => [`nvidia_gpu_${name}`, { ...NVPTX, architecture: name }] as const),
  ...AMD_ARCHITECTURES.map((name) => [`amd_gpu_${name}`, { ...AMDGCN, architecture: name }] as const),
  ...Array.from(INTEL_ARCHITECTURES, ([name, architecture]) => {
    return [`intel_gpu_${name}`, { ...INTEL_GPU, architecture, hasBfloat16: BFLOAT16_ALIAS.test(name) }] as const;
  }),
]);

export function resolveTargets(request: TargetRequest, newDriver: boolean, messages: Messages): Target[] {
  const plain = [...new Set(request.plainArchitectures)];
  if (plain.length > 0 && !newDriver) {
    messages.add(
      'warning',
      `the architecture '${plain.join(',')}' is ignored, as DPC++ ignores it here: pass it with -Xsycl-target-backend, or add --offload-new-driver`,
    );
  }
  const implied = newDriver ? plain.flatMap((name) => targetOfArchitecture(name, messages) ?? []) : [];
  const named = request.names ? namedTargets(request.names, messages) : implied.length > 0 ? [] : [SPIR64];
  const requested = [...named, ...implied];
  const triples = [...new Set(requested.map(({ triple }) => triple))];
  const options = assignBackendOptions(request, triples, messages);
  const inOrder = request.backendOptions.flatMap(({ text }) => architecturesIn(text));

  const targets = requested.flatMap((target) => {
    const text = options.get(target.triple) ?? '';
    if (!isVendorGpu(target)) return withDevices(target, text, messages);
    // All the architectures of an NVIDIA or AMD triple stand where the first was named.
    const aliased = requested.flatMap(({ triple, architecture = [] }) =>
      triple === target.triple ? architecture : [],
    );
    return withArchitectures(target, aliased, text, messages).map((each): Target => {
      const { architecture = '' } = each;
      if (aliased.includes(architecture)) return each;
      return { ...each, namedAt: inOrder.includes(architecture) ? inOrder.indexOf(architecture) : 'default' };
    });
  });
  const distinct = [...new Map(targets.map((target) => [laneOf(target), target])).values()];
  // The new driver sorts its targets by triple, and an Intel GPU's alias by its own name.
  const sortKey = (target: Target): string =>
    target.family === 'intel-gpu' && target.architecture && named.includes(target)
      ? `intel_gpu_${target.architecture}`
      : laneOf(target);
  return newDriver ? distinct.sort((a, b) => (sortKey(a) < sortKey(b) ? -1 : 1)) : distinct;
}

/** Older releases spelt the rest of a triple in many ways, so its first part decides. */
function findTarget(name: string): Target | undefined {
  return ALIASES.get(name) ?? TRIPLES.find((target) => shortNameOf(target) === shortNameOf({ triple: name }));
}

function namedTargets(names: readonly string[], messages: Messages): Target[] {
  const found = new Map<string, { name: string; target: Target }>();
  for (const name of names) {
    const target = findTarget(name);
    const earlier = target && found.get(laneOf(target));
    if (!target) messages.add('error', invalidTarget(name));
    else if (!earlier) found.set(laneOf(target), { name, target });
    else {
      messages.add(
        'warning',
        `SYCL offloading target '${name}' is similar to target '${earlier.name}' already specified; will be ignored [-Wsycl-target]`,
      );
    }
  }
  return Array.from(found.values(), ({ target }) => target);
}

function invalidTarget(name: string): string {
  if (name.startsWith('spir64_fpga')) return `the FPGA target '${name}' is not supported, here or in DPC++ 2025.3`;
  const known = [...TRIPLES.flatMap((target) => [shortNameOf(target), target.triple]), ...ALIASES.keys()];
  const hint = didYouMean(name, known) || `; the targets are ${TRIPLES.map(shortNameOf).join(', ')}`;
  return `SYCL target is invalid: '${name}'${hint}`;
}

function targetOfArchitecture(name: string, messages: Messages): Target | undefined {
  const target = ['nvidia', 'amd', 'intel'].map((vendor) => ALIASES.get(`${vendor}_gpu_${name}`)).find(Boolean);
  if (!target) messages.add('error', `unsupported GPU architecture '${name}'`);
  return target;
}

/** The text of the back-end options of each triple. */
function assignBackendOptions(request: TargetRequest, triples: string[], messages: Messages): Map<string, string> {
  const assigned = new Map<string, string>();
  for (const { target, text } of request.backendOptions) {
    const receivers = triples.filter((triple) => !target || target === 'all' || triple === findTarget(target)?.triple);
    if (!target && triples.length > 1) {
      messages.add(
        'error',
        "cannot deduce implicit triple value for '-Xsycl-target-backend', specify triple using '-Xsycl-target-backend=<triple>'",
      );
    } else if (target && target !== 'all' && receivers.length === 0) {
      messages.add('warning', `'-Xsycl-target-backend=${target} ${text}' is unused: that is not one of the targets`);
    } else {
      for (const triple of receivers) assigned.set(triple, `${assigned.get(triple) ?? ''} ${text}`);
      const rest = text.replace(ARCHITECTURE_OPTION, '').replace(INTEL_DEVICE_OPTION, '').trim();
      if (rest !== '') messages.add('note', `'${rest}' has no effect here: no vendor's back end runs`);
    }
  }
  return assigned;
}

function valuesOf(option: RegExp, options: string): string[] {
  return Array.from(options.matchAll(option)).flatMap(([, list = '']) => list.split(','));
}

/** An AMD name may carry features after a colon, which make no difference here. */
function architecturesIn(options: string): string[] {
  return valuesOf(ARCHITECTURE_OPTION, options).map((name) => name.replace(/:.*/, ''));
}

function withDevices(target: Target, options: string, messages: Messages): Target {
  for (const name of valuesOf(ARCHITECTURE_OPTION, options)) {
    messages.add('warning', `the architecture '${name}' is unused: it was not given to an NVIDIA or AMD target`);
  }
  const intelDevices = valuesOf(INTEL_DEVICE_OPTION, options);
  if (target !== INTEL_GPU || intelDevices.length === 0) return target;
  return { ...target, intelDevices, hasBfloat16: intelDevices.every((name) => BFLOAT16_DEVICE.test(name)) };
}

function withArchitectures({ family }: Target, aliased: string[], options: string, messages: Messages): Target[] {
  const [base, known] = family === 'nvptx' ? [NVPTX, NVIDIA_ARCHITECTURES] : [AMDGCN, AMD_ARCHITECTURES];
  const names = [...aliased, ...architecturesIn(options)];
  for (const name of names.filter((name) => !known.includes(name))) {
    messages.add('error', `unsupported architecture '${name}' for ${base.triple}${didYouMean(name, known)}`);
  }
  if (names.length === 0 && family === 'amdgcn') {
    messages.add(
      'error',
      `missing AMDGPU architecture for SYCL offloading; specify it with '-Xsycl-target-backend=${base.triple} --offload-arch=<arch-name>'`,
    );
  }
  return (names.length > 0 ? names : [DEFAULT_NVIDIA_ARCHITECTURE]).map((architecture) => ({ ...base, architecture }));
}
