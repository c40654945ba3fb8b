import { constants } from 'node:os';
import { isChecked } from '../../engine/check/abi.ts';
import { withSycl } from '../../engine/driver/command/compilers.ts';
import { parseCommand } from '../../engine/driver/command/parse.ts';
import type { ScriptProgram } from '../../engine/driver/script/build-script.ts';
import { diagnosticsOf } from '../../engine/diagnostic.ts';
import { present } from '../../engine/expect.ts';
import { readExecutable } from '../../engine/formats/executable.ts';
import { isExecutable } from '../../engine/formats/object-file.ts';
import type { ToolchainChoice } from '../../engine/releases.ts';
import type { RunEvent } from '../../engine/runtime/events.ts';
import { selectionSettings } from '../../engine/runtime/selection.ts';
import type { Selection } from '../../engine/runtime/selection/record.ts';
import type { OpenedLink } from '../../engine/share/content.ts';
import { type Examiner, examinerOf } from '../../engine/share/exercise.ts';
import { TraceBuilder } from '../../engine/trace/trace-builder.ts';
import type { Machine, Runner, RunningProgram, RunRequest, RunResult } from '../../workers/runner.ts';
import { CheckReport } from '../check-report.ts';
import { makeFolder, readInput, statusOf, writeInside, writeOutput } from '../disk.ts';
import { buildLink, linkOf, offerAnotherDevice, reportJudgement } from '../linked-program.ts';
import { offerMachine } from '../machine.ts';
import { openRunner } from '../open-runner.ts';
import { type Invocation, readInvocation } from '../options.ts';
import { pastedCommands } from '../pasted-commands.ts';
import type { Report } from '../report.ts';
import { EXIT, failureStatus, wrongCall } from '../status.ts';
import { build, buildCommands } from '../tools.ts';
import { writeTrace } from '../trace-file.ts';

interface Program extends Partial<ScriptProgram> {
  readonly name: string;
  readonly executable: Uint8Array;
  /** In place of the one that it was linked with. */
  readonly toolchain?: ToolchainChoice;
}

const STOPPING_SIGNALS = ['SIGINT', 'SIGTERM'] as const;

export async function run(args: readonly string[], report: Report): Promise<number> {
  const invocation = readInvocation(args, report, ['--save', '--trace', '--output-limit']);
  const link = linkOf(invocation, report);
  if (!link && invocation.valuesOf('--save').length > 0)
    throw wrongCall('--save is for a link: other programs write where they run');
  const traceFile = invocation.valuesOf('--trace').at(-1);
  if (traceFile !== undefined) report.trace = new TraceBuilder();
  // Before the build, so that its workers start meanwhile.
  const runner = await openRunner(invocation.agentUrl);
  try {
    const status = await (link ? runLink(runner, link, invocation, report) : runFiles(runner, invocation, report));
    if (traceFile !== undefined) writeTrace(traceFile, present(report.trace), report);
    return status;
  } finally {
    await runner.dispose();
  }
}

async function runFiles(runner: Runner, invocation: Invocation, report: Report): Promise<number> {
  const program = readProgram(invocation) ?? (await buildProgram(invocation, report));
  if (typeof program === 'number') return program;
  const directory = process.cwd();
  const request: RunRequest = {
    executable: program.executable,
    args: [program.name, ...(program.args ?? []), ...invocation.programArgs],
    environment: { ...process.env, ...program.environment } as Record<string, string>,
    input: program.input ?? 'inherit',
    directory,
    timeLimitSeconds: invocation.timeLimitSeconds,
    outputLimitBytes: invocation.outputLimitBytes,
    toolchain: program.toolchain,
    machine: invocation.machine,
  };
  return saveFiles(await runProgram(runner, request, report), directory, report);
}

async function runLink(
  runner: Runner,
  link: OpenedLink,
  { buildTimeLimitSeconds, outputLimitBytes, valuesOf }: Invocation,
  report: Report,
): Promise<number> {
  const request = await buildLink(link, buildTimeLimitSeconds, report);
  if (typeof request === 'number') return request;
  offerAnotherDevice(await runner.machine(request.machine), request, report);
  const examiner = examinerOf(link.project);
  const result = await runProgram(runner, { ...request, outputLimitBytes }, report, examiner);
  if (examiner) reportJudgement(examiner.judge(result), report);

  const { size } = result.writtenFiles;
  const saveFolder = valuesOf('--save').at(-1);
  if (saveFolder !== undefined) return saveFiles(result, makeFolder(saveFolder), report);
  if (size > 0)
    report.note('link', `add --save DIR to keep the ${size === 1 ? 'file' : `${size} files`} that the program wrote`);
  return result.exitCode;
}

/** When the only argument is an executable from `cc`. */
function readProgram({ flags: [name, ...others], toolchainOver, check }: Invocation): Program | undefined {
  if (name === undefined || others.length > 0 || !statusOf(name)?.isFile()) return undefined;
  const executable = readInput(name);
  if (!isExecutable(executable, name)) return undefined;
  if (check && !isChecked(executable))
    throw wrongCall(`${name} was built without --check: give that option to 'syclpad cc' too, or run its sources`);
  return { name, executable, toolchain: toolchainOver(readExecutable(executable, name).toolchain) };
}

/** Gives the exit status when there is nothing to run. */
async function buildProgram({ flags, ...settings }: Invocation, report: Report): Promise<Program | number> {
  const script = pastedCommands(flags);
  if (script !== undefined) {
    const built = await buildCommands(script, settings);
    report.addBuild(built);
    if (built.succeeded && !built.program) throw wrongCall("these commands link no program to run: use 'syclpad cc'");
    return built.program ?? failureStatus(built.diagnostics);
  }
  const args = withSycl(flags);
  const { command } = parseCommand(args);
  if (command && command.goal !== 'executable') throw wrongCall("these flags link no program to run: use 'syclpad cc'");
  const built = await build(args, settings);
  report.addBuild(built);
  if (!built.succeeded) return failureStatus(built.diagnostics);
  if (built.executable === undefined) return EXIT.success;
  for (const [name, bytes] of built.outputs) {
    if (name !== built.executable || command?.output !== undefined) writeOutput(name, bytes);
  }
  return { name: built.executable, executable: present(built.outputs.get(built.executable)) };
}

async function runProgram(
  runner: Runner,
  request: RunRequest,
  report: Report,
  examiner?: Examiner,
): Promise<RunResult> {
  const selections: Selection[] = [];
  const check = new CheckReport();
  const running = runner.run({ ...request, trace: report.trace !== undefined }, (event) => {
    check.observe(event);
    relay(event, report, selections);
    examiner?.observe(event);
  });
  const result = await untilEnded(running);
  report.timings.runMs = Math.round(result.ms);
  if (!request.machine && !check.isChecked) explainDevices(await runner.machine(), request, report);
  offerMachine(selections, result.exitCode === 0, report);
  return check.conclude(result);
}

/** Gives the exit status. */
function saveFiles(result: RunResult, directory: string, report: Report): number {
  let status = result.exitCode;
  for (const [path, bytes] of result.writtenFiles) {
    try {
      writeInside(directory, path, bytes);
    } catch (error) {
      report.say(...diagnosticsOf(error));
      status ||= EXIT.failure;
    }
  }
  return status;
}

/** Why there is no WebGPU is worth saying only to someone who asked for it, or got the simulated GPU in its place. */
function explainDevices({ devices, notices }: Machine, { environment }: RunRequest, report: Report): void {
  if (devices.some(({ backend }) => backend === 'webgpu')) return;
  const askedFor = selectionSettings(environment).some((setting) => /webgpu/i.test(setting));
  if (!askedFor && !report.hasSimulatedLaunch) return;
  for (const notice of notices) report.note('devices', notice);
}

function relay(event: RunEvent, report: Report, selections: Selection[]): void {
  if (event.kind === 'output') process[event.stream].write(event.bytes);
  else if (event.kind === 'launch') report.addLaunch(event.launch);
  else if (event.kind === 'trace') report.trace?.add(event.records);
  else if (event.kind === 'selection') selections.push(event.selection);
  else if (event.kind === 'diagnostic') report.say(event.diagnostic);
}

/** A signal or a closed pipe stops the program, with the status that a native one would have. */
async function untilEnded(running: RunningProgram): Promise<RunResult> {
  let stoppedBy: NodeJS.Signals | undefined;
  const stop = (signal: NodeJS.Signals): void => {
    stoppedBy ??= signal;
    running.stop();
  };
  const onBrokenPipe = (): void => stop('SIGPIPE');
  for (const signal of STOPPING_SIGNALS) process.once(signal, stop);
  process.stdout.once('error', onBrokenPipe);
  const result = await running.result;
  for (const signal of STOPPING_SIGNALS) process.off(signal, stop);
  process.stdout.off('error', onBrokenPipe);
  return stoppedBy && result.ending === 'stopped'
    ? { ...result, exitCode: 128 + constants.signals[stoppedBy] }
    : result;
}
