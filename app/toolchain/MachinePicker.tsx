import type { ReactNode } from 'react';
import { STOCK_MACHINES, STOCK_NAMES, stockNameOf, type StockName } from '../../engine/lab/machines.ts';
import { useProject } from '../state/project.ts';
import { chooseMachine, usePastedListing } from '../state/toolchain.ts';

const PASTED = 'pasted';

export function MachinePicker(): ReactNode {
  const listing = useProject(({ project }) => project.machine);
  const value = listing === '' ? '' : (stockNameOf(listing) ?? PASTED);
  const pasted = usePastedListing();
  const listingOf = (option: string): string =>
    option === PASTED ? pasted : option && STOCK_MACHINES[option as StockName].listing;
  return (
    <select
      className="field"
      aria-label="Machine"
      value={value}
      onChange={({ target }) => chooseMachine(listingOf(target.value))}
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
