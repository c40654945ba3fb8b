import type { ReactNode } from 'react';
import { useRun } from '../state/run.ts';

/** The table of launches, in one line. */
export function RanOn(): ReactNode {
  const launches = useRun((run) => run.launches);
  const devices = new Set(launches.map(({ device, simulated }) => (simulated ? `${device} (simulated)` : device)));
  return devices.size > 0 && <p className="launches muted">Kernels ran on {[...devices].join(' and ')}</p>;
}
