import { CircleCheck, CircleMinus, CircleX, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { describeCoverage, describeProgress, describeVerdict } from '../../engine/check/summary.ts';
import { useProblems } from '../state/problems.ts';
import { useRun } from '../state/run.ts';
import { asSentence } from '../ui/format.ts';

const ICONS = { good: CircleCheck, bad: CircleX, warning: TriangleAlert, neutral: CircleMinus };

/** How far the checker has come, and then what it found. */
export function CheckVerdict(): ReactNode {
  const check = useRun((run) => run.check);
  const progress = useRun((run) => run.progress);
  const findings = useProblems((state) => state.diagnostics).filter(({ finding }) => finding);
  if (!check) return null;
  if (progress.phase === 'running') {
    const { fraction, findings: soFar } = check;
    return (
      <div className="outcome check-verdict">
        <progress aria-label="Checking the kernel" value={fraction} />
        <span className="muted figure">Checking: {describeProgress(check)}</span>
        {soFar.length > 0 && <span className="tone-bad">{asSentence(describeVerdict(soFar, true))}</span>}
      </div>
    );
  }

  const isWhole = progress.phase === 'ended' && progress.result.ending === 'exited';
  const hasError = findings.some(({ severity }) => severity === 'error');
  const tone = hasError ? 'bad' : findings.length > 0 ? 'warning' : isWhole ? 'good' : 'neutral';
  const Icon = ICONS[tone];
  return (
    <div className="outcome check-verdict">
      <span className={`verdict tone-${tone}`} role="status" aria-label="Checker">
        <Icon size={16} />
        The checker {describeVerdict(findings, isWhole)}
      </span>
      <span className="muted">{describeCoverage(check)}</span>
    </div>
  );
}
