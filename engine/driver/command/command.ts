import type { OptimizationLevel } from '../../compile/context.ts';
import type { Target } from './targets.ts';

/** Where the build stops. */
export type Goal = 'executable' | 'object' | 'device-ir' | 'device-link' | 'syntax';

export type CodeSplit = 'auto' | 'per_source' | 'per_kernel' | 'off';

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
  omittedLibraries: ('instrumentation' | 'vendor')[];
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
