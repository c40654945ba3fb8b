/** The error texts of the defects that syclpad models, and what it takes to see each again. */
import type { StockName } from '../../lab/machines.ts';
import type { Defect, Fault } from '../../releases.ts';
import type { DeviceIdentity } from '../../runtime/device.ts';
import type { Line } from './lines.ts';
import type { StockProgram } from './programs.ts';

export interface Symptom {
  readonly pattern: RegExp;
  /** It counts only in a report that also has this. */
  readonly context?: RegExp;
  readonly defect?: Defect;
  readonly fault?: Fault;
  /** Defects of the same release that would hide it. */
  readonly hiddenBy?: readonly Defect[];
  /** Matches the script of an attempt that can show it. */
  readonly attempt?: Pick<RegExp, 'test'>;
  /** These three serve where the report gives none. */
  readonly flags?: string;
  readonly variables?: Readonly<Record<string, string>>;
  readonly stock?: StockProgram;
  /** A device that it needs, and a machine that has one. */
  readonly device?: { readonly is: (device: DeviceIdentity) => boolean; readonly machine: StockName };
}

const NVPTX = '-fsycl-targets=nvptx64-nvidia-cuda';
const NVPTX_FIRST = /-fsycl-targets=(nvptx|nvidia)[^\s,]*,(spir|intel)/;

const SYMPTOMS: readonly Symptom[] = [
  {
    pattern: /cannot find libdevice for ?[.;]/,
    defect: 'toolchain-front',
    attempt: NVPTX_FIRST,
    flags: `${NVPTX},spir64_x86_64`,
  },
  { pattern: /Kernel sets are not disjoint/, defect: 'kernel-sets', attempt: NVPTX_FIRST, flags: `${NVPTX},spir64` },
  {
    pattern: /Online compilation is not supported in this context/,
    defect: 'first-image',
    hiddenBy: ['selector-ignores-backend'],
    attempt: /-fsycl-targets=spir[^]{0,2000}cuda\S* \.\//i,
    flags: '-fsycl-targets=spir64,nvptx64-nvidia-cuda',
    variables: { SYCL_BE: 'PI_CUDA' },
    device: { is: ({ backend }) => backend === 'cuda', machine: 'cpu-and-cuda' },
  },
  {
    pattern: /source file is not valid UTF-8|PU<U\+0001>|CL_INVALID_VALUE/,
    context: /nvptx|PI_CUDA|PU<U\+0001>/,
    defect: 'selector-ignores-backend',
    attempt: /-fsycl-targets=nvptx[^\s,]*\s/,
    flags: NVPTX,
    variables: { SYCL_BE: 'PI_CUDA' },
    device: {
      is: ({ backend, platform }) => backend === 'opencl' && /NVIDIA/i.test(platform.name),
      machine: 'nvidia-opencl-and-cuda',
    },
  },
  { pattern: /llvm\.memmove of non-constant length/, defect: 'memmove-length', stock: 'memmove' },
  {
    pattern: /\.cubin\W{1,3} Permission denied/,
    defect: 'unreserved-cubin-name',
    fault: 'tmp-foreign-leftovers',
    attempt: /nvptx|nvidia_gpu/,
    flags: NVPTX,
  },
  { pattern: /No space left on device/, fault: 'tmp-full', flags: NVPTX },
  {
    pattern: /do not contain expected \W?([\w-]{1,60})\W? target; found targets: .{0,200}\1-(sm_|gfx)/,
    defect: 'target-warning-arch',
    attempt: / -c /,
    flags: NVPTX,
  },
  {
    pattern:
      /libdevice for gfx|ROCm device library for sm_|nvidia-cuda:gfx|amdhsa:sm_|architecture:? '?gfx.{0,60}CUDA|CUDA gpu architecture: gfx|target ID 'sm_/,
    defect: 'archs-by-position',
    attempt: /=nvptx\S*,amdgcn.*=gfx.*=sm_|=amdgcn\S*,nvptx.*=sm_.*=gfx/,
    flags: `${NVPTX},amdgcn-amd-amdhsa -Xsycl-target-backend=amdgcn-amd-amdhsa --offload-arch=gfx908 -Xsycl-target-backend=nvptx64-nvidia-cuda --offload-arch=sm_86`,
  },
  {
    pattern: /spir64_gen[\w-]{0,20}:sm_\d|device(?: name| target)?\W{1,3}sm_50/,
    context: /spir64_gen/,
    defect: 'default-arch-leaks',
    attempt: /nvptx\S*,spir64_gen/,
    flags: `${NVPTX},spir64_gen -Xsycl-target-backend=spir64_gen "-device pvc"`,
  },
  {
    pattern:
      /CUDA_ERROR_(NO_BINARY_FOR_GPU|INVALID_PTX)|no kernel image is available|SM version .{0,40}higher|only (ever )?\w+ the first/,
    context: /sm_\d+\w?,(nvidia_gpu_)?sm_\d/,
    defect: 'first-sm',
    attempt: { test: startsWithNewerCard },
  },
];

function startsWithNewerCard(script: string): boolean {
  const [first = 0, ...others] = Array.from(script.matchAll(/sm_(\d+)/g), ([, version]) => Number(version));
  return others.some((version) => version < first);
}

export interface Sighting {
  readonly symptom: Symptom;
  /** Every line that shows it. */
  readonly lines: readonly Line[];
  /** The words that matched. */
  readonly quote: string;
}

export function findSymptoms(lines: readonly Line[], whole: string): Sighting[] {
  const sightings = SYMPTOMS.flatMap((symptom) => {
    const showing =
      symptom.context?.test(whole) === false ? [] : lines.filter(({ text }) => symptom.pattern.test(text));
    const quote = showing[0] && symptom.pattern.exec(showing[0].text)?.[0];
    return quote === undefined ? [] : { symptom, lines: showing, quote };
  });
  // A status code is weak evidence beside a defect's own words.
  const strong = sightings.filter(({ quote }) => quote !== 'CL_INVALID_VALUE');
  return strong.length > 0 ? strong : sightings;
}
