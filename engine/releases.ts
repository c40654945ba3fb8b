/** The DPC++ releases that syclpad models. A release is data: the shape of its action graph, and its defects. */

export interface DefectInfo {
  /** Whether it changes the build or the run. */
  readonly stage: 'driver' | 'runtime';
  /** The intel/llvm issue that reports it. */
  readonly thread: number;
  readonly summary: string;
}

export const DEFECTS = {
  'toolchain-front': {
    stage: 'driver',
    thread: 3631,
    summary: "The host's offload step pairs the last device compilation with the first target's toolchain.",
  },
  'kernel-sets': {
    stage: 'runtime',
    thread: 4921,
    summary: 'The runtime assumes that two images hold the same kernels, or none in common.',
  },
  'first-image': {
    stage: 'runtime',
    thread: 1194,
    summary: 'CUDA takes the first image whatever its target, and a lone image goes to any backend.',
  },
  'selector-ignores-backend': {
    stage: 'runtime',
    thread: 1119,
    summary: 'The default selector ignores SYCL_BE.',
  },
  'memmove-length': {
    stage: 'driver',
    thread: 2376,
    summary: 'llvm-spirv cannot translate a memmove whose length is known only at run time.',
  },
  'unreserved-cubin-name': {
    stage: 'driver',
    thread: 7777,
    summary: 'Temporary .cubin names are neither reserved nor deleted. This cause is a hypothesis.',
  },
  'target-warning-arch': {
    stage: 'driver',
    thread: 7777,
    summary: "The check of an object's targets forgets the architecture, and warns for nothing.",
  },
  'archs-by-position': {
    stage: 'driver',
    thread: 7028,
    summary: 'Architectures are paired with targets by their position on the command line.',
  },
  'default-arch-leaks': {
    stage: 'driver',
    thread: 15501,
    summary: "NVPTX's default architecture is bound to an Intel target too.",
  },
  'first-sm': {
    stage: 'runtime',
    thread: 16424,
    summary: 'Of several NVPTX images the first is taken, whatever the card.',
  },
} as const satisfies Record<string, DefectInfo>;

export type Defect = keyof typeof DEFECTS;

/** States of the build's virtual temporary folder. */
export const FAULTS = {
  'tmp-foreign-leftovers': "Another user's builds have left files in the temporary folder.",
  'tmp-full': 'The temporary folder has no space left.',
} as const;

export type Fault = keyof typeof FAULTS;

export interface ReleaseInfo {
  readonly graphShape: '2021.09' | '2022.09' | '2025.3';
  readonly defects: readonly Defect[];
  /** What the user should know of the model. */
  readonly caveat?: string;
}

export const RELEASES = {
  'dpcpp-2025.3': { graphShape: '2025.3', defects: [] },
  'dpcpp-2022.09': { graphShape: '2022.09', defects: ['unreserved-cubin-name', 'target-warning-arch'] },
  'dpcpp-2021.10': { graphShape: '2021.09', defects: ['kernel-sets'] },
  'dpcpp-2021.09': { graphShape: '2021.09', defects: ['toolchain-front'] },
  'dpcpp-2020.02': {
    graphShape: '2021.09',
    defects: ['first-image', 'selector-ignores-backend', 'memmove-length'],
    caveat: "No recording of this release's action graph exists, so it has that of 2021.09.",
  },
} as const satisfies Record<string, ReleaseInfo>;

export type Release = keyof typeof RELEASES;

export const RELEASE_NAMES = Object.keys(RELEASES) as Release[];
export const DEFECT_NAMES = Object.keys(DEFECTS) as Defect[];
export const FAULT_NAMES = Object.keys(FAULTS) as Fault[];

export const MODEL_CAVEAT =
  'This is a model of DPC++, not DPC++: a pass here does not show that a real release passes.';

/** What `--toolchain`, `--fix`, `--defect` and `--fault` say. No defect is in both lists. */
export interface ToolchainChoice {
  readonly release: Release;
  readonly fixes: readonly Defect[];
  readonly defects: readonly Defect[];
  readonly faults: readonly Fault[];
}

export const DEFAULT_TOOLCHAIN: ToolchainChoice = { release: 'dpcpp-2025.3', fixes: [], defects: [], faults: [] };

export function hasDefect({ release, fixes, defects }: ToolchainChoice, defect: Defect): boolean {
  const own: readonly Defect[] = RELEASES[release].defects;
  return defects.includes(defect) || (own.includes(defect) && !fixes.includes(defect));
}

/** Turns a defect on or off, and records only how the choice differs from its release. */
export function switchDefect(choice: ToolchainChoice, defect: Defect, isOn: boolean): ToolchainChoice {
  const fixes = choice.fixes.filter((other) => other !== defect);
  const defects = choice.defects.filter((other) => other !== defect);
  const plain = { ...choice, fixes, defects };
  if (hasDefect(plain, defect) === isOn) return plain;
  return isOn ? { ...plain, defects: [...defects, defect] } : { ...plain, fixes: [...fixes, defect] };
}

export function switchFault(choice: ToolchainChoice, fault: Fault, isOn: boolean): ToolchainChoice {
  const others = choice.faults.filter((other) => other !== fault);
  return { ...choice, faults: isOn ? [...others, fault] : others };
}
