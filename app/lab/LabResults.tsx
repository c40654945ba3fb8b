import { useState, type ReactNode } from 'react';
import { orderEffects, type Place } from '../../engine/lab/differences.ts';
import type { Matrix } from '../../engine/lab/order-lab.ts';
import { withTargetOrder } from '../../engine/lab/target-orders.ts';
import { sameProject } from '../../engine/project/project.ts';
import { useProject } from '../state/project.ts';
import { asSentence, countOf } from '../ui/format.ts';
import { Comparison } from './Comparison.tsx';
import { useLab } from './lab-state.ts';
import { MatrixTable } from './MatrixTable.tsx';

export function LabResults({ targets }: { targets: readonly string[] }): ReactNode {
  const { phase, matrix, refusal = '' } = useLab();
  if (phase === 'refused') {
    const [first = '', ...log] = refusal.split('\n');
    return (
      <pre className="selection-failure" role="alert">
        {log.length > 0 ? refusal : asSentence(first)}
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
  const { phase, project: tried } = useLab();
  const project = useProject((state) => state.project);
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
  const total = rows.length * columns.length;
  const done = rows.reduce(
    (sum, { build, cells }) => sum + (build?.failure === undefined ? cells.length : columns.length),
    0,
  );
  const effects = orderEffects(matrix);
  const [effect] = effects;
  const inFirstOrder = (command: string): string => withTargetOrder(command, rows[0]?.order ?? []);
  const isStale =
    tried &&
    !sameProject(
      { ...tried, command: inFirstOrder(tried.command) },
      { ...project, untrusted: tried.untrusted, command: inFirstOrder(project.command) },
    );
  const affected = effects.map(([{ column }]) => columns[column]?.device.tag).join(', ');
  const findings = {
    running: `Running: ${done} of ${countOf(total, 'cell')}`,
    stopped: `Stopped after ${done} of ${countOf(total, 'cell')}`,
    ended: effect ? `The order matters on ${affected}` : 'No order changes the build, the image or the result',
  };
  return (
    <section className="lab-results" aria-label="Results of the lab">
      <div className="lab-line">
        <b role="status" aria-label="Finding" data-busy={phase === 'running'} data-stale={isStale}>
          {findings[phase === 'running' || phase === 'stopped' ? phase : 'ended']}
        </b>
        {phase === 'running' && <progress aria-label="Cells done" max={total} value={done} />}
        {phase === 'ended' && effect && (
          <button type="button" className="link" onClick={() => open(effect)}>
            Show why
          </button>
        )}
        {isStale && <span className="tag tag-caveat">the project has changed since</span>}
      </div>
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
          {frontEndPasses === 0 && done > 0 && " (an earlier build's was reused)"}
        </span>
      </div>
      {isOpen && <Comparison matrix={matrix} places={picked} onClose={close} />}
    </section>
  );
}
