import type { ReactNode } from 'react';
import type { Step } from '../../engine/driver/graph/fold.ts';
import { outcomeOf, STATUSES, titleOf } from './describe-step.ts';

export function StepDetails({ step }: { step: Step | undefined }): ReactNode {
  return (
    <section className="step-details" aria-label="Selected step" aria-live="polite" tabIndex={0}>
      {step ? (
        <Details step={step} />
      ) : (
        <p className="muted">
          These are the steps that DPC++'s driver would take for this command line. Select one to see what it is for,
          and what became of it here. The arrow keys move between steps; + and − zoom.
        </p>
      )}
    </section>
  );
}

function Details({ step }: { step: Step }): ReactNode {
  const [{ status, lane, description, outputType }] = step.actions;
  const files = step.actions.flatMap(({ file }) => file ?? []);
  return (
    <>
      <header>
        <h2>{titleOf(step)}</h2>
        <code className="tag">{lane}</code>
        <span className={`tag status-${status}`}>{outcomeOf(step)}</span>
        <span className="muted">{STATUSES[status].meaning}</span>
      </header>
      <p>{description}</p>
      <p className="muted">
        {files.length > 0 ? 'Reads ' : 'Gives '}
        <code>{files.length > 0 ? files.join(', ') : outputType}</code>
      </p>
    </>
  );
}
