import type { ReactNode } from 'react';
import { KernelName } from '../code/KernelName.tsx';
import { deviceCaveat } from '../shell/devices.ts';
import { useBuild } from '../state/build.ts';
import { useMachine } from '../state/machine.ts';
import { useRun } from '../state/run.ts';
import { formatDuration } from '../ui/format.ts';
import type { LaunchTotal } from './launch-totals.ts';

/** Where each kernel ran. */
export function Launches(): ReactNode {
  const launches = useRun((run) => run.launches);
  if (launches.length === 0) return null;
  return (
    <div className="launches">
      <table className="table" aria-label="Kernel launches">
        <thead>
          <tr>
            <th>Kernel</th>
            <th>Ran on</th>
            <th className="wide-only">Image</th>
            <th className="figure">Launches</th>
            <th className="figure">Time</th>
          </tr>
        </thead>
        <tbody>
          {launches.map((launch, index) => (
            <LaunchRow key={index} launch={launch} />
          ))}
        </tbody>
      </table>
    </div>
  );
}

function LaunchRow({ launch }: { launch: LaunchTotal }): ReactNode {
  const kernel = useBuild(({ build }) => build?.program?.kernels.find(({ name }) => name === launch.kernel));
  const device = useMachine(({ machine }) =>
    machine?.devices.find(({ backend, name }) => backend === launch.backend && name === launch.device),
  );
  const caveat = deviceCaveat({ simulated: launch.simulated, software: device?.software ?? false });
  return (
    <tr>
      <td>{kernel ? <KernelName kernel={kernel} /> : <code>{launch.kernel}</code>}</td>
      <td>
        <code className="tag">{launch.backend}</code> <span className="wide-only">{launch.device}</span>{' '}
        {caveat && <span className="tag tag-caveat">{caveat}</span>}
      </td>
      <td className="wide-only">
        <code>{launch.image}</code>
      </td>
      <td className="figure">{launch.count.toLocaleString('en')}</td>
      <td className="figure">{formatDuration(launch.ms)}</td>
    </tr>
  );
}
