/** The bug report for what is on the screen. */
import { type RunFacts, writeReport } from '../../engine/reports/write-report.ts';
import { listingLines } from '../../engine/runtime/listing.ts';
import { traceLines } from '../../engine/runtime/selection/trace.ts';
import { LinkError } from '../../engine/share/link-error.ts';
import { verdictOn } from '../output/Outcome.tsx';
import { currentLink } from '../share/current-link.ts';
import { useBuild } from '../state/build.ts';
import { useMachine } from '../state/machine.ts';
import { useProject } from '../state/project.ts';
import { useRunMode } from '../state/run-mode.ts';
import { lastRunProject } from '../state/run-project.ts';
import { isBusy, useRun } from '../state/run.ts';

export interface CurrentReport {
  readonly markdown: string;
  readonly hasRun: boolean;
  /** Sentences on what it lacks. */
  readonly caveats: readonly string[];
}

export function currentReport(): CurrentReport {
  const { project, device } = useProject.getState();
  // Output from before an edit would be evidence for another program.
  const run = lastRunProject() === project ? runFacts() : undefined;
  const realDevices = listingLines(useMachine.getState().machine?.devices ?? []);
  const { markdown, cuts } = writeReport({
    project,
    device,
    check: useRunMode.getState().check,
    realDevices,
    browser: navigator.userAgent,
    link: link(),
    run,
  });
  const caveats = [
    ...(run ? [] : ['It has no output, since the project has not been run as it now is.']),
    ...(cuts.length > 0 ? [`To fit GitHub's limit: ${cuts.join('; ')}.`] : []),
  ];
  return { markdown, hasRun: run !== undefined, caveats };
}

function runFacts(): RunFacts | undefined {
  const run = useRun.getState();
  const { progress, transcript, launches, selections, buildMs } = run;
  if (isBusy(run) || progress.phase === 'idle') return undefined;
  return {
    outcome: verdictOn(progress, false).text,
    output:
      (transcript.isCut ? '[... earlier output cut ...]\n' : '') + transcript.passages.map(({ text }) => text).join(''),
    launches,
    selection: selections.flatMap(traceLines),
    // A build that was stopped leaves the one before it on screen.
    builds: buildMs === undefined ? [] : (useBuild.getState().build?.commands ?? []),
  };
}

function link(): string | undefined {
  try {
    return currentLink();
  } catch (error) {
    if (error instanceof LinkError) return undefined;
    throw error;
  }
}
