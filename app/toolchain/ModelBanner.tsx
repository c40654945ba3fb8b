import { FlaskConical } from 'lucide-react';
import type { ReactNode } from 'react';
import { STOCK_MACHINES, stockNameOf } from '../../engine/lab/machines.ts';
import { DEFECT_NAMES, hasDefect } from '../../engine/releases.ts';
import { useMachine } from '../state/machine.ts';
import { useProject } from '../state/project.ts';
import { returnToToday } from '../state/toolchain.ts';
import { countOf } from '../ui/format.ts';
import { isPlain } from './plain.ts';
import './toolchain.css';

/** Stays in sight for as long as anything but today's release on real devices is chosen. */
export function ModelBanner(): ReactNode {
  const plain = useProject(({ project }) => isPlain(project));
  const toolchain = useProject(({ project }) => project.toolchain);
  const listing = useProject(({ project }) => project.machine);
  const isUnread = useMachine(({ problem }) => problem !== undefined);
  if (plain) return null;
  const stock = stockNameOf(listing);
  const lists = {
    Defects: DEFECT_NAMES.filter((defect) => hasDefect(toolchain, defect)),
    Fixed: toolchain.fixes,
    Faults: toolchain.faults,
  };
  return (
    <aside className="model-banner" aria-label="What is modelled">
      <FlaskConical size={15} />
      <p>
        <span>
          Modelling <b>{toolchain.release}</b>
          {lists.Defects.length > 0 && <span className="model-count">, {countOf(lists.Defects.length, 'defect')}</span>}
          {lists.Faults.length > 0 && <span className="model-count">, {countOf(lists.Faults.length, 'fault')}</span>}
        </span>
        {Object.entries(lists).map(
          ([title, names]) =>
            names.length > 0 && (
              <span key={title} className="wide-only">
                {` ${title}: `}
                <code>{names.join(', ')}</code>
              </span>
            ),
        )}
        {listing !== '' && (
          <span>
            {' Simulated: '}
            <b>{stock ? STOCK_MACHINES[stock].title : 'a pasted listing'}</b>
            {isUnread && <b className="tone-bad">, which cannot be read</b>}
          </span>
        )}
      </p>
      <button
        type="button"
        className="link"
        title="Today's release, on this computer's devices"
        onClick={returnToToday}
      >
        Back to today
      </button>
    </aside>
  );
}
