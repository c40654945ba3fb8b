import type { ReactNode } from 'react';
import type { Step } from '../../engine/driver/graph/fold.ts';
import type { ActionReport } from '../../engine/driver/result.ts';
import { outcomeOf, representativeOf, STATUSES, titleOf } from './describe-step.ts';
import { type ReadFile, StepFiles } from './StepFiles.tsx';

interface Props {
  readonly actions: readonly ActionReport[];
  readonly readFile?: ReadFile;
  readonly onSelect: (id: number) => void;
}

export function StepDetails({ step, ...props }: Props & { step: Step | undefined }): ReactNode {
  return (
    <section className="step-details" aria-label="Selected step" aria-live="polite" tabIndex={0}>
      {step ? (
        <Details step={step} {...props} />
      ) : (
        <p className="muted">
          These are the steps of DPC++'s driver. Select one to see what it is for, its command and its files. The arrow
          keys move between steps; + and − zoom.
        </p>
      )}
    </section>
  );
}

function Details({ step, actions, readFile, onSelect }: Props & { step: Step }): ReactNode {
  const shown = representativeOf(step);
  const { status, lane, description, outputType, command, bindings, mismatch, failure } = shown;
  const named = step.actions.flatMap(({ file }) => file ?? []);
  const inputs = actions.filter(({ id }) => step.inputs.includes(id));
  return (
    <>
      <header>
        <h2>{titleOf(step)}</h2>
        <code className="tag">{lane}</code>
        {status !== 'listed' && <span className={`tag status-${status}`}>{outcomeOf(step)}</span>}
        <span className="muted">{STATUSES[status].meaning}</span>
      </header>
      {failure && <Failure text={failure} />}
      <p>{description}</p>
      <dl>
        {bindings.length > 0 && (
          <Row name="Binds">
            <code>{bindings.join(', ')}</code>
            {mismatch && <span className="status-mismatch">Wrong: {mismatch}.</span>}
          </Row>
        )}
        {command !== undefined && (
          <Row name="Command">
            <code>{command}</code>
            <span className="tag tag-caveat" title="DPC++'s tool, with its main options only">
              modelled
            </span>
          </Row>
        )}
        <Row name="Inputs">
          {named.length > 0 && <code>{named.join(', ')}</code>}
          {inputs.map((input) => (
            <span key={input.id} className="step-input">
              <button type="button" className="link" onClick={() => onSelect(input.id)}>
                {input.isDeviceLibrary ? 'device libraries' : `${input.id}: ${input.kind}`}
              </button>
              <StepFiles action={input} readFile={readFile} />
            </span>
          ))}
        </Row>
        <Row name="Outputs">
          <code>{outputType}</code>
          <StepFiles action={shown} readFile={readFile} />
        </Row>
      </dl>
    </>
  );
}

function Failure({ text }: { text: string }): ReactNode {
  return (
    <pre className="step-failure">
      {text.split(/^/m).map((line, index) => (
        <span key={index} className={/\berror: /.test(line) ? 'status-failed' : undefined}>
          {line.replace(/^syclpad: /, '')}
        </span>
      ))}
    </pre>
  );
}

function Row({ name, children }: { name: string; children: ReactNode }): ReactNode {
  return (
    <div>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </div>
  );
}
