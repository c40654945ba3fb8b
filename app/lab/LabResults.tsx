import { useState, type ReactNode } from 'react';
import type { Place } from '../../engine/lab/differences.ts';
import type { Matrix } from '../../engine/lab/order-lab.ts';
import { asSentence, countOf } from '../ui/format.ts';
import { Comparison } from './Comparison.tsx';
import { Conclusion } from './Conclusion.tsx';
import { useLab } from './lab-state.ts';
import { MatrixTable } from './MatrixTable.tsx';

export function LabResults({ targets }: { targets: readonly string[] }): ReactNode {
  const { phase, matrix, refusal = '' } = useLab();
  if (phase === 'refused') {
    return (
      <pre className="selection-failure" role="alert">
        {refusal.includes('\n') ? refusal : asSentence(refusal)}
      </pre>
    );
  }
  if (matrix) return <Results matrix={matrix} targets={targets} />;
  return (
    <p className="lab-welcome muted">
      The lab builds the project in every order of its targets, runs each build on every device, and shows where the
      order changes the outcome.
    </p>
  );
}

function Results({ matrix, targets }: { matrix: Matrix; targets: readonly string[] }): ReactNode {
  const [picked, setPicked] = useState<readonly Place[]>([]);
  const [isOpen, setOpen] = useState(false);
  const open = (places: readonly Place[]): void => {
    setPicked(places);
    setOpen(true);
  };
  const pick = (place: Place): void => {
    const [first] = picked;
    if (!first) setPicked([place]);
    else if (first.row === place.row && first.column === place.column) setPicked([]);
    else open([first, place]);
  };
  const close = (): void => {
    setOpen(false);
    setPicked([]);
  };

  const { rows, columns, frontEndPasses } = matrix;
  return (
    <section className="lab-results" aria-label="Results of the lab">
      <Conclusion matrix={matrix} onExplain={open} />
      <MatrixTable matrix={matrix} targets={targets} picked={picked} onPick={pick} />
      <div className="lab-line lab-footer muted">
        <span>
          {picked.length === 1 ? 'Pick a second cell to compare, or ' : 'Pick two cells to compare them.'}
          {picked.length === 1 && (
            <button type="button" className="link" onClick={() => open(picked)}>
              open this one
            </button>
          )}
        </span>
        <span className="spacer" />
        <span>
          {countOf(rows.length, 'order')}, {countOf(columns.length, 'device')}, {frontEndPasses} front-end{' '}
          {frontEndPasses === 1 ? 'pass' : 'passes'}
          {frontEndPasses === 0 && rows.some(({ cells }) => cells.length > 0) && " (an earlier build's was reused)"}
        </span>
      </div>
      {isOpen && <Comparison matrix={matrix} places={picked} onClose={close} />}
    </section>
  );
}
