import type { ReactNode } from 'react';
import { STOCK_MACHINES, STOCK_NAMES, stockNameOf, type StockName } from '../../engine/lab/machines.ts';
import { useProject } from '../state/project.ts';
import { chooseMachine } from '../state/toolchain.ts';

const PASTED = 'pasted';

/** The last pasted listing stays on offer, so that trying another machine loses nothing. */
let pasted = '';

export function MachinePicker(): ReactNode {
  const listing = useProject(({ project }) => project.machine);
  const value = listing === '' ? '' : (stockNameOf(listing) ?? PASTED);
  return (
    <select
      className="field"
      aria-label="Machine"
      value={value}
      onChange={({ target }) => pick(target.value, value === PASTED ? listing : pasted)}
    >
      <option value="">This computer</option>
      <optgroup label="Simulated">
        {STOCK_NAMES.map((name) => (
          <option key={name} value={name}>
            {STOCK_MACHINES[name].title}
          </option>
        ))}
        {(value === PASTED || pasted !== '') && <option value={PASTED}>The pasted listing</option>}
      </optgroup>
    </select>
  );
}

function pick(value: string, latestPasted: string): void {
  pasted = latestPasted;
  if (value === '') chooseMachine('');
  else chooseMachine(value === PASTED ? pasted : STOCK_MACHINES[value as StockName].listing);
}
