/** What Run and Stop do. */
import { DiagnosticError } from '../../engine/diagnostic.ts';
import { messageOf } from '../../engine/expect.ts';
import { examinerOf } from '../../engine/share/exercise.ts';
import type { Runner, RunRequest } from '../../workers/runner.ts';
import type { Project } from '../../engine/project/project.ts';
import { runSettings, typedSelector } from '../../engine/project/run-settings.ts';
import { isCancellation, withRunner } from '../pairing/consent.ts';
import { useBuild } from './build.ts';
import { compiler } from './compiler.ts';
import { useProblems } from './problems.ts';
import { useProject } from './project.ts';
import { useRunMode } from './run-mode.ts';
import { RunRecorder } from './run-recorder.ts';
import { NO_RUN, useRun, type Progress } from './run.ts';
import { runInTurn } from './runner-turns.ts';

interface Attempt {
  readonly project: Project;
  readonly check: boolean;
  readonly recorder: RunRecorder;
  readonly stopper: AbortController;
}

let latest: Attempt | undefined;

// What came from one project must neither show beside another, nor run with the trust that another has.
useProject.subscribe(({ opening }, before) => {
  if (opening === before.opening) return;
  clearRun();
  useBuild.setState({ graph: [], build: undefined });
  useRunMode.setState({ check: false });
});

export function runProject(): void {
  start(false);
}

export function checkProject(): void {
  start(true);
}

/** Runs or checks, whichever the project is meant for. */
export function runAsBefore(): void {
  start(useRunMode.getState().check);
}

/** Builds the project and runs it, in place of any run that is still going. */
function start(check: boolean): void {
  const { project } = useProject.getState();
  // Starting the same build again would only make an impatient user wait longer.
  if (useRun.getState().progress.phase === 'building' && latest?.project === project && latest.check === check) return;
  clearRun();
  const attempt = (latest = { project, check, recorder: new RunRecorder(), stopper: new AbortController() });
  useRunMode.setState({ check });
  useRun.setState({ progress: { phase: 'building' } });
  buildAndRun(attempt).then(
    (progress) => attempt.recorder.close(progress),
    (error: unknown) => attempt.recorder.close(explain(error, attempt)),
  );
}

/** The project that the results on screen come from. */
export function lastRunProject(): Project | undefined {
  return latest?.project;
}

export function stopRun(): void {
  latest?.stopper.abort();
}

function clearRun(): void {
  latest?.recorder.close({ phase: 'cancelled' });
  stopRun();
  useRun.setState(NO_RUN, true);
  useProblems.setState({ diagnostics: [], sources: [] });
}

async function buildAndRun(attempt: Attempt): Promise<Progress> {
  const { project, check, recorder, stopper } = attempt;
  const { signal } = stopper;
  const build = await compiler.build({ ...project, check }, signal, (graph) => useBuild.setState({ graph }));
  useBuild.setState({ graph: build.graph, build, sources: project.files });
  useProblems.setState({ diagnostics: build.diagnostics, sources: project.files });
  useRun.setState({ buildMs: build.ms });
  recorder.say('compiler', build.log);
  if (!build.succeeded) return { phase: 'build-failed' };
  if (!build.program) return { phase: 'no-program' };

  const { device } = useProject.getState();
  const typed = typedSelector(build.program.environment);
  if (device !== '' && typed !== undefined) {
    recorder.say('syclpad', `syclpad: note: the command line sets ${typed}, so the device picker is ignored`);
  }
  const request = runSettings(project, build.program, device);
  return withRunner(signal, (runner) => runBuilt(runner, request, attempt));
}

async function runBuilt(
  runner: Runner,
  request: RunRequest,
  { project, recorder, stopper: { signal } }: Attempt,
): Promise<Progress> {
  const examiner = examinerOf(project);
  const result = await runInTurn(signal, () => {
    useRun.setState({ progress: { phase: 'running' }, request });
    return runner.run({ ...request, trace: true }, (event) => {
      recorder.record(event);
      examiner?.observe(event);
    });
  });
  return { phase: 'ended', result, judgement: examiner?.judge(result) };
}

function explain(error: unknown, { recorder, stopper }: Attempt): Progress {
  if (stopper.signal.aborted || isCancellation(error)) return { phase: 'cancelled' };
  recorder.say('syclpad', error instanceof DiagnosticError ? error.message : `syclpad: error: ${messageOf(error)}`);
  return { phase: 'fault' };
}
