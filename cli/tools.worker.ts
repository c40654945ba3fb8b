/** Where the command compiles and inspects, so that work which does not end can be stopped. */
import { workerData } from 'node:worker_threads';
import { expose, transfer } from 'comlink';
import { DiagnosticError, type Diagnostic } from '../engine/diagnostic.ts';
import { Driver } from '../engine/driver/build.ts';
import type { BuildOptions, BuildResult } from '../engine/driver/result.ts';
import { buildScript, type ScriptResult } from '../engine/driver/script/build-script.ts';
import type { CodeRequest } from '../engine/inspect/code-request.ts';
import { disassemble, type Disassembly } from '../engine/inspect/disassemble.ts';
import { loadInspector } from '../engine/inspect/inspect-bytes.ts';
import type { InspectedBytes } from '../engine/inspect/tree.ts';
import { memoryFiles } from '../engine/toolchain/files.ts';
import { diskFiles } from './disk.ts';
import { loadToolchain } from './installation.ts';

export interface ToolService {
  build(args: readonly string[], options: BuildOptions, onStep: () => void): Promise<BuildResult>;
  /** Given `files`, the build sees those alone, and nothing of the disk. */
  buildScript(
    text: string,
    files: ReadonlyMap<string, Uint8Array> | undefined,
    options: BuildOptions,
    onStep: () => void,
  ): Promise<ScriptResult>;
  inspect(bytes: Uint8Array, name: string): Promise<InspectedBytes>;
  /** An error would lose its diagnostics on the way. */
  disassemble(request: CodeRequest): Promise<Disassembly & { readonly refusal?: readonly Diagnostic[] }>;
}

const driver = new Driver(loadToolchain);

const service: ToolService = {
  build: (args, options, onStep) => driver.build(args, diskFiles(), options, () => onStep()),
  buildScript: (text, files, options, onStep) =>
    buildScript(driver, text, files ? memoryFiles(files) : diskFiles(), options, () => onStep()),
  async inspect(bytes, name) {
    const inspectBytes = await loadInspector();
    const file = inspectBytes(bytes, name);
    return transfer(
      file,
      [bytes, ...file.decompressed].map(({ buffer }) => buffer as ArrayBuffer),
    );
  },
  disassemble: (request) =>
    disassemble(request, loadToolchain).catch((error: unknown) => {
      if (!(error instanceof DiagnosticError)) throw error;
      return { lines: [], refusal: error.diagnostics };
    }),
};

expose(service, workerData as MessagePort);
