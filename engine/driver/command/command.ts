import type { OptimizationLevel } from '../../compile/context.ts';
import type { Target } from './targets.ts';

/** Where the build stops. */
export type Goal = 'executable' | 'object' | 'device-ir' | 'device-link' | 'syntax';

export type CodeSplit = 'auto' | 'per_source' | 'per_kernel' | 'off';

/** The groups that `-fno-sycl-device-lib=` can name. */
export const STANDARD_LIBRARY_GROUPS = [
  'libc',
  'libm-fp32',
  'libm-fp64',
  'libm-bfloat16',
  'libimf-fp32',
  'libimf-fp64',
  'libimf-bf16',
] as const;

/** `common` is the one library of an NVIDIA or AMD target, and `vendor` is the vendor's own. */
export type LibraryGroup = (typeof STANDARD_LIBRARY_GROUPS)[number] | 'instrumentation' | 'common' | 'vendor';

export interface SourceInput {
  readonly kind: 'source';
  readonly name: string;
  readonly language: 'c' | 'c++';
}

/** `file` is an object or an archive, `library` is the name after `-l`, and `option` is meant for the linker. */
export interface LinkerInput {
  readonly kind: 'file' | 'library' | 'option';
  readonly name: string;
  /** It stands after `--whole-archive`. */
  readonly whole: boolean;
}

/** The settings that flags change, with nothing yet derived from them. */
export interface Settings {
  sycl: boolean;
  newDriver: boolean;
  /** False after `-fno-sycl-rdc`: each source's device code is linked alone. */
  relocatableDeviceCode: boolean;
  /** Absent means `auto`, though DPC++'s graph shows whether it was asked for. */
  split?: CodeSplit;
  level: OptimizationLevel;
  standards: Partial<Record<SourceInput['language'], string>>;
  /** For `clang -cc1`. */
  frontEndFlags: string[];
  libraryFolders: string[];
  /** Groups of DPC++'s device libraries that flags leave out of the graph. */
  omittedLibraries: LibraryGroup[];
  embedsIr?: boolean;
  /** False after `-Wno-sycl-target` or `-w`. */
  warnsOfTargets: boolean;
  output?: string;
  dumpFolder?: string;
  /** What to print instead of building. */
  print?: 'phases' | 'jobs';
}

export interface Command extends Readonly<Settings> {
  readonly goal: Goal;
  readonly inputs: readonly (SourceInput | LinkerInput)[];
  /** In DPC++'s order. Empty without `-fsycl`. */
  readonly targets: readonly Target[];
}
