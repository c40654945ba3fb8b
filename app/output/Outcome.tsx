import { CircleCheck, CircleMinus, CircleX, LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import type { RunResult } from '../../workers/runner.ts';
import { useCompiler } from '../state/compiler.ts';
import { isBusy, useRun, type Progress } from '../state/run.ts';
import { formatDuration } from '../ui/format.ts';

const ICONS = { busy: LoaderCircle, good: CircleCheck, bad: CircleX, neutral: CircleMinus };

interface Verdict {
  readonly tone: keyof typeof ICONS;
  readonly text: string;
}

/** How far the run has come or how it ended, and how long it took. */
export function Outcome(): ReactNode {
  const progress = useRun((run) => run.progress);
  const buildMs = useRun((run) => run.buildMs);
  const busy = useRun(isBusy);
  const isLoading = useCompiler(({ status }) => status.kind === 'loading');
  const { tone, text } = verdictOn(progress, isLoading);
  const Icon = ICONS[tone];
  return (
    <div className="outcome">
      <span className={`verdict tone-${tone}`} role="status" aria-label="Outcome" data-busy={busy}>
        <Icon size={16} className={busy ? 'spinning' : undefined} />
        {text}
      </span>
      {buildMs !== undefined && <Time label="Build" ms={buildMs} />}
      {progress.phase === 'ended' && <Time label="Program" ms={progress.result.ms} />}
    </div>
  );
}

function Time({ label, ms }: { label: string; ms: number }): ReactNode {
  return (
    <span className="muted">
      {label} <b className="figure">{formatDuration(ms)}</b>
    </span>
  );
}

export function verdictOn(progress: Progress, compilerIsLoading: boolean): Verdict {
  switch (progress.phase) {
    case 'idle':
      return { tone: 'neutral', text: 'Not started' };
    case 'building':
      return { tone: 'busy', text: compilerIsLoading ? 'Waiting for the compiler to load…' : 'Building…' };
    case 'running':
      return { tone: 'busy', text: 'Running…' };
    case 'build-failed':
      return { tone: 'bad', text: 'The build failed' };
    case 'no-program':
      return { tone: 'neutral', text: 'Built; this command links no program' };
    case 'cancelled':
      return { tone: 'neutral', text: 'Stopped' };
    case 'fault':
      return { tone: 'bad', text: 'Could not run' };
    case 'ended':
      return verdictOnResult(progress.result);
  }
}

function verdictOnResult({ ending, exitCode }: RunResult): Verdict {
  switch (ending) {
    case 'exited':
      return { tone: exitCode === 0 ? 'good' : 'bad', text: `Exited with status ${exitCode}` };
    case 'crashed':
      return { tone: 'bad', text: `Crashed with status ${exitCode}` };
    case 'timed-out':
      return { tone: 'bad', text: 'Ran out of time' };
    case 'stopped':
      return { tone: 'neutral', text: 'Stopped' };
  }
}
