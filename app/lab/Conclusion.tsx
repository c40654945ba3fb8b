import type { ReactNode } from 'react';
import { orderEffects, type Place } from '../../engine/lab/differences.ts';
import type { Matrix } from '../../engine/lab/order-lab.ts';
import { withTargetOrder } from '../../engine/lab/target-orders.ts';
import { sameProject, type Project } from '../../engine/project/project.ts';
import { useProject } from '../state/project.ts';
import { countOf } from '../ui/format.ts';
import { useLab } from './lab-state.ts';

interface Props {
  readonly matrix: Matrix;
  readonly onExplain: (places: readonly Place[]) => void;
}

/** How far the lab has come, or what it found. */
export function Conclusion({ matrix, onExplain }: Props): ReactNode {
  const { phase, project: tried } = useLab();
  const project = useProject((state) => state.project);
  const { rows, columns } = matrix;
  const total = rows.length * columns.length;
  const done = rows.reduce(
    (sum, { build, cells }) => sum + (build?.failure === undefined ? cells.length : columns.length),
    0,
  );
  const [effect] = orderEffects(matrix);
  // The matrix holds every order, so a reordered command leaves it true.
  const essence = (of: Project): Project => ({
    ...of,
    untrusted: false,
    command: withTargetOrder(of.command, rows[0]?.order ?? []),
  });
  const progress = `${done} of ${countOf(total, 'cell')}`;
  return (
    <div className="lab-line">
      <b role="status" aria-label="Finding" data-busy={phase === 'running'}>
        {phase === 'running' && `Running: ${progress}`}
        {phase === 'stopped' && `Stopped after ${progress}`}
        {phase === 'ended' && conclusionOf(matrix)}
      </b>
      {phase === 'running' && <progress aria-label="Cells done" max={total} value={done} />}
      {phase === 'ended' && effect && (
        <button type="button" className="link" onClick={() => onExplain(effect)}>
          Show why
        </button>
      )}
      {tried && !sameProject(essence(tried), essence(project)) && (
        <span className="tag tag-caveat">the project has changed since</span>
      )}
    </div>
  );
}

function conclusionOf(matrix: Matrix): string {
  const { rows, columns } = matrix;
  const affected = orderEffects(matrix).map(([{ column }]) => columns[column]?.device.tag);
  if (affected.length > 0) return `The order matters on ${affected.join(', ')}`;
  const failing = columns.filter((_, column) => rows[0]?.cells[column]?.verdict !== 'passed');
  if (failing.length === 0) return 'Every order passes on every device';
  return `No order passes on ${failing.map(({ device }) => device.tag).join(', ')}`;
}
