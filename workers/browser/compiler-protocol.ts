/** What passes between the page and the compiler's worker. */
import type { Assistant } from '../../engine/assist/assistant.ts';
import type { ActionReport } from '../../engine/driver/result.ts';
import type { CommandBuild, ScriptProgram, ScriptResult } from '../../engine/driver/script/build-script.ts';
import type { CodeLanguage, KernelCode } from '../../engine/inspect/kernel-code.ts';
import type { KernelInfo } from '../../engine/ir/kernel.ts';
import type { Project } from '../../engine/project/project.ts';

/** The working directory of a build, which holds the project's files. */
export const PROJECT_DIRECTORY = '/project';

export interface BuildRequest extends Pick<Project, 'command' | 'files' | 'dataFiles' | 'toolchain'> {
  readonly check?: boolean;
}

export interface Build extends Omit<ScriptResult, 'builds' | 'program'> {
  readonly request: BuildRequest;
  /** The compile and link commands that were reached. */
  readonly commands: readonly Pick<CommandBuild, 'command' | 'graph'>[];
  /** Present when the command linked a program. */
  readonly program?: BuiltProgram;
}

export interface BuiltProgram extends ScriptProgram {
  /** Each kernel of the images, once. */
  readonly kernels: readonly KernelSummary[];
}

export interface KernelSummary extends KernelInfo {
  /** A short name for people. */
  readonly label: string;
}

/** One of `ActionReport.files`. `command` is a place in `Build.commands`. */
export interface NodeFileAddress {
  readonly command: number;
  readonly node: number;
  readonly file: number;
}

export interface CompilerService extends Pick<Assistant, 'prepare' | 'diagnose' | 'suggest'> {
  load(toolchainUrl: string, onProgress: (loaded: number, total: number) => void): Promise<void>;
  /** Builds and forgets, so that the browser optimises clang before the user's first build. */
  warmUp(request: BuildRequest): Promise<void>;
  build(request: BuildRequest, onGraph: (graph: readonly ActionReport[]) => void): Promise<Build>;
  /** Builds the request again, which the cache makes quick, so nothing has to be kept for a file that may never be opened. */
  nodeFile(request: BuildRequest, address: NodeFileAddress): Promise<Uint8Array>;
  /** Needs no toolchain and no earlier call. */
  kernelCode(executable: Uint8Array, kernelKey: string, language: CodeLanguage): Promise<KernelCode>;
}
