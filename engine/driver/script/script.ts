import type { Diagnostic } from '../../diagnostic.ts';

/** A `compile` names a source, and may link too. A `link` names none. Nothing is done for `other`. */
export type CommandKind = 'compile' | 'archive' | 'link' | 'run' | 'other';

export interface ScriptCommand {
  readonly kind: CommandKind;
  /** The first and last lines of the text that it stands on, counted from 1. */
  readonly line: number;
  readonly lastLine: number;
  /** The program and its arguments, without assignments, redirections or a launcher such as `time`. */
  readonly words: readonly string[];
  /** Its environment: what earlier commands set, and the assignments in front of it. */
  readonly variables: Readonly<Record<string, string>>;
  /** The file after `<`. */
  readonly inputFile?: string;
}

export interface Script {
  readonly commands: readonly ScriptCommand[];
  /** What was left out or assumed. After an error, nothing should be built. */
  readonly diagnostics: readonly Diagnostic[];
}
