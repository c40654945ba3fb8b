import type { Goal, LinkerInput, Settings, SourceInput } from './command.ts';
import { Messages } from './messages.ts';
import type { TargetRequest } from './resolve-targets.ts';

/** A command while its arguments are being read. */
export class Draft {
  readonly messages = new Messages('command-line');
  readonly settings: Settings = {
    sycl: false,
    newDriver: false,
    relocatableDeviceCode: true,
    level: '2',
    standards: {},
    frontEndFlags: [],
    libraryFolders: [],
    omittedLibraries: [],
    warnsOfTargets: true,
  };
  readonly targets: TargetRequest = { backendOptions: [], plainArchitectures: [] };
  readonly inputs: (SourceInput | LinkerInput)[] = [];
  readonly goals = new Set<Goal>();
  /** The flags seen so far that are errors without `-fsycl`. */
  readonly syclFlags: string[] = [];
  /** From `-x`, for the inputs that follow it. */
  language: SourceInput['language'] | undefined;
  wholeArchive = false;
  /** Each is slow to find, and a text that is no command at all has thousands of unknown words. */
  suggestionsLeft = 20;

  addLinkerInput(kind: LinkerInput['kind'], name: string): void {
    this.inputs.push({ kind, name, whole: this.wholeArchive });
  }
}

export interface Option {
  /**
   * A name may end in a mark that says how it takes a value. `*`: joined to it. `_`: in the next argument.
   * `+`: either. `*_`: both, and then `apply` gets the joined one as `qualifier`.
   */
  readonly names: readonly string[];
  /** `spelling` is the option as it was typed, value and all. */
  apply(draft: Draft, use: { value: string; qualifier: string; spelling: string }): void;
}

/** `names` are separated by spaces. */
export function option(names: string, apply: Option['apply']): Option {
  return { names: names.trim().split(/\s+/), apply };
}
