/** What a build takes and gives back. Plain data, so that it can pass to and from the compiler's worker. */
import type { Diagnostic } from '../diagnostic.ts';
import type { ToolchainChoice } from '../releases.ts';

/** What syclpad's own options say, beside the compiler's command line. */
export interface BuildOptions {
  readonly toolchain: ToolchainChoice;
  /** Instruments the program for the checker. */
  readonly check: boolean;
  /** The node whose files the result should hold. */
  readonly filesOfNode?: number;
}

export interface BuildResult {
  readonly succeeded: boolean;
  readonly diagnostics: readonly Diagnostic[];
  /** Everything that the build has to say, as a terminal would show it: clang's text, and our own diagnostics. */
  readonly log: string;
  /** Empty when the command line was refused. */
  readonly graph: readonly ActionReport[];
  /** The files that it wrote, by the names that the command line gave them. */
  readonly outputs: ReadonlyMap<string, Uint8Array>;
  /** The name of the output that can be run, if there is one. */
  readonly executable?: string;
  /** The contents of the files of the node that was asked for, in their order. */
  readonly nodeFiles?: readonly Uint8Array[];
  /** How many times clang parsed a source, as against finding a pass in the cache. */
  readonly frontEndPasses: number;
  readonly ms: number;
}

/** A node of the action graph, numbered as `-ccc-print-phases` numbers it, with what became of it. */
export interface ActionReport {
  readonly id: number;
  /** DPC++'s name for the step: `input`, `compiler`, `sycl-post-link`... */
  readonly kind: string;
  readonly inputs: readonly number[];
  readonly outputType: string;
  /** The file that an `input` node names. */
  readonly file?: string;
  /** `host`, or the target's triple and, after a colon, its architecture. */
  readonly lane: string;
  readonly isDeviceLibrary: boolean;
  /**
   * `shared`: another node did this one's work. `modelled`: only a native toolchain can do it. `listed`: the graph
   * was only printed.
   */
  readonly status: 'ran' | 'cached' | 'shared' | 'modelled' | 'failed' | 'not-run' | 'listed';
  /** What the step is for, and what syclpad did for it. */
  readonly description: string;
  /** A model of the command that DPC++ runs for it, if it runs one. */
  readonly command?: string;
  /** For an `offload` node: the lanes that it names for its device inputs. */
  readonly bindings: readonly string[];
  /** Says how a triple is paired with the wrong architecture here, if one is. */
  readonly mismatch?: string;
  readonly ms: number;
  /** The names of the files that it made or, if it made none, passed on. */
  readonly files: readonly string[];
  /** What it said as it failed. */
  readonly failure?: string;
}
