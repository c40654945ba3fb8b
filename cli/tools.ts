/** The command's side of `tools.worker.ts`. */
import { proxy, transfer, type Remote } from 'comlink';
import { DiagnosticError } from '../engine/diagnostic.ts';
import type { BuildOptions, BuildResult } from '../engine/driver/result.ts';
import type { ScriptResult } from '../engine/driver/script/build-script.ts';
import type { CodeRequest } from '../engine/inspect/code-request.ts';
import type { Disassembly } from '../engine/inspect/disassemble.ts';
import { INSPECT_LIMITS } from '../engine/inspect/limits.ts';
import type { InspectedBytes } from '../engine/inspect/tree.ts';
import { BUILD_LIMITS } from '../engine/toolchain/limits.ts';
import { DEEP_STACK, startWorker } from '../workers/node/start-worker.ts';
import { endlessBuild, withStepLimit } from '../workers/step-limit.ts';
import { WorkerClient } from '../workers/worker-client.ts';
import { favouringStartUp } from './start-up.ts';
import type { ToolService } from './tools.worker.ts';

export interface BuildSettings extends BuildOptions {
  readonly buildTimeLimitSeconds?: number;
}

export type Tools = WorkerClient<ToolService>;

export function build(args: readonly string[], settings: BuildSettings): Promise<BuildResult> {
  return runBuild(settings, (service, options, onStep) => service.build(args, options, onStep));
}

/** Given `files`, the build sees those alone, and nothing of the disk. */
export function buildCommands(
  text: string,
  settings: BuildSettings,
  files?: ReadonlyMap<string, Uint8Array>,
): Promise<ScriptResult> {
  return runBuild(settings, (service, options, onStep) => service.buildScript(text, files, options, onStep));
}

function runBuild<T>(
  { toolchain, check, buildTimeLimitSeconds: seconds = BUILD_LIMITS.stepSeconds }: BuildSettings,
  ask: (service: Remote<ToolService>, options: BuildOptions, onStep: () => void) => Promise<T>,
): Promise<T> {
  const message = `${endlessBuild(seconds)}, or allow more with --build-time-limit`;
  return withTools((tools) =>
    withStepLimit({ seconds, message, clock: processorMs }, (onStep) =>
      tools.call((service) => ask(service, { toolchain, check }, proxy(onStep))),
    ),
  );
}

/** The worker ends with `use`, and gives clang's memory back. */
export async function withTools<T>(use: (tools: Tools) => Promise<T>): Promise<T> {
  const tools = new WorkerClient<ToolService>(startWorker('tools.worker', DEEP_STACK));
  try {
    return await favouringStartUp(() => use(tools));
  } finally {
    void tools.terminate();
  }
}

/** Takes `bytes` over. */
export function inspectFile(tools: Tools, bytes: Uint8Array, name: string): Promise<InspectedBytes> {
  return inTime(
    name,
    tools.call((service) => service.inspect(transfer(bytes, [bytes.buffer as ArrayBuffer]), name)),
  );
}

export async function disassembleCode(tools: Tools, request: CodeRequest): Promise<Disassembly> {
  const answer = await inTime(
    request.fileName,
    tools.call((service) => service.disassemble(request)),
  );
  if (answer.refusal) throw new DiagnosticError(answer.refusal);
  return answer;
}

function inTime<T>(name: string, work: Promise<T>): Promise<T> {
  const { seconds } = INSPECT_LIMITS;
  const message = `${name} is not read to its end: that took more than ${seconds} s`;
  return withStepLimit({ seconds, message, clock: processorMs }, () => work);
}

function processorMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}
