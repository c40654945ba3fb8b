/** What Run and Stop do. */
import { DiagnosticError } from '../../engine/diagnostic.ts';
import { splitCommandLine } from '../../engine/driver/split-command.ts';
import { messageOf } from '../../engine/expect.ts';
import { encodeText } from '../../engine/formats/bytes.ts';
import { Examiner } from '../../engine/share/exercise.ts';
import type { BuiltProgram } from '../../workers/browser/compiler-protocol.ts';
import type { RunRequest } from '../../workers/runner.ts';
import { contentsOf, type Project } from '../../engine/project/project.ts';
import { useBuild } from './build.ts';
import { compiler } from './compiler.ts';
import { runner } from './machine.ts';
import { useProblems } from './problems.ts';
import { useProject } from './project.ts';
import { RunRecorder } from './run-recorder.ts';
import { NO_RUN, useRun, type Progress } from './run.ts';

interface Attempt {
  readonly project: Project;
  readonly recorder: RunRecorder;
  readonly stopper: AbortController;
}

let latest: Attempt | undefined;
/** The runner takes one program at a time, and a stopped one needs a moment to end. */
let runnerFree: Promise<unknown> = Promise.resolve();

/** Builds the project and runs it, in place of any run that is still going. */
export function runProject(): void {
  const { project } = useProject.getState();
  // Starting the same build again would only make an impatient user wait longer.
  if (useRun.getState().progress.phase === 'building' && latest?.project === project) return;
  clearRun();
  const attempt = (latest = { project, recorder: new RunRecorder(), stopper: new AbortController() });
  useRun.setState({ progress: { phase: 'building' } });
  buildAndRun(attempt).then(
    (progress) => attempt.recorder.close(progress),
    (error: unknown) => attempt.recorder.close(explain(error, attempt)),
  );
}

export function stopRun(): void {
  latest?.stopper.abort();
}

/** Forgets everything that came from the project, for when another takes its place. */
export function clearResults(): void {
  clearRun();
  useBuild.setState({ graph: [], build: undefined });
}

function clearRun(): void {
  latest?.recorder.close({ phase: 'cancelled' });
  stopRun();
  useRun.setState(NO_RUN, true);
  useProblems.setState({ diagnostics: [], sources: [] });
}

async function buildAndRun({ project, recorder, stopper: { signal } }: Attempt): Promise<Progress> {
  const build = await compiler.build(project, signal, (graph) => useBuild.setState({ graph }));
  useBuild.setState({ graph: build.graph, build, sources: project.files });
  useProblems.setState({ diagnostics: build.diagnostics, sources: project.files });
  useRun.setState({ buildMs: build.ms });
  recorder.say('compiler', build.log);
  if (!build.succeeded) return { phase: 'build-failed' };
  if (!build.program) return { phase: 'no-program' };

  const { device } = useProject.getState();
  const request = runRequest(project, build.program, withDevice(build.program.environment, device, recorder));
  await runnerFree;
  signal.throwIfAborted();
  useRun.setState({ progress: { phase: 'running' } });
  const examiner = project.expectedOutput === '' ? undefined : new Examiner(project.expectedOutput);
  const running = runner.run(request, (event) => {
    recorder.record(event);
    examiner?.observe(event);
  });
  const stop = (): void => running.stop();
  signal.addEventListener('abort', stop);
  runnerFree = Promise.allSettled([running.result]);
  try {
    const result = await running.result;
    return { phase: 'ended', result, judgement: examiner?.judge(result) };
  } finally {
    signal.removeEventListener('abort', stop);
  }
}

type Environment = RunRequest['environment'];

/** What the user typed comes before the picker. */
function withDevice(environment: Environment, device: string, recorder: RunRecorder): Environment {
  if (device === '') return environment;
  const typed = ['ONEAPI_DEVICE_SELECTOR', 'SYCL_DEVICE_FILTER'].find((name) => name in environment);
  if (typed === undefined) return { ...environment, ONEAPI_DEVICE_SELECTOR: device };
  recorder.say('syclpad', `syclpad: note: the command line sets ${typed}, so the device picker is ignored`);
  return environment;
}

function runRequest(project: Project, program: BuiltProgram, environment: Environment): RunRequest {
  return {
    executable: program.executable,
    // After a first word, the start of the arguments cannot be taken for a pasted prompt.
    args: [program.name, ...program.args, ...splitCommandLine(`program ${project.programArguments}`).slice(1)],
    environment,
    input: program.input ?? encodeText(project.input),
    files: contentsOf(project),
    timeLimitSeconds: project.timeLimitSeconds,
  };
}

function explain(error: unknown, { recorder, stopper }: Attempt): Progress {
  if (stopper.signal.aborted) return { phase: 'cancelled' };
  recorder.say('syclpad', error instanceof DiagnosticError ? error.message : `syclpad: error: ${messageOf(error)}`);
  return { phase: 'fault' };
}
