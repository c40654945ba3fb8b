import type { ReactNode } from 'react';
import type { Place } from '../../engine/lab/differences.ts';
import type { Matrix } from '../../engine/lab/order-lab.ts';
import { selectionSettings } from '../../engine/runtime/selection.ts';
import { DeviceLabel } from '../selection/DeviceLabel.tsx';
import { CellSummary } from './CellSummary.tsx';

interface Props {
  readonly matrix: Matrix;
  /** In the order that the command has now. */
  readonly targets: readonly string[];
  readonly picked: readonly Place[];
  readonly onPick: (place: Place) => void;
}

export function MatrixTable({ matrix: { rows, columns }, targets, picked, onPick }: Props): ReactNode {
  return (
    <div className="matrix" role="group" aria-label="The matrix" tabIndex={0}>
      <table aria-label="Orders and devices">
        <thead>
          <tr>
            <th scope="col">Order</th>
            {columns.map(({ device, settings }) => (
              <th key={device.tag} scope="col">
                <DeviceLabel device={device} />
                {selectionSettings(settings).map((setting) => (
                  <code key={setting} className="matrix-setting muted">
                    {setting.split('=')[0]}=<wbr />
                    {setting.split('=')[1]}
                  </code>
                ))}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ order, build, cells }, row) => (
            <tr key={order.join()}>
              <th scope="row">
                <ol>
                  {order.map((target) => (
                    <li key={target}>
                      <code>{target}</code>
                    </li>
                  ))}
                </ol>
                {order.length === 0 && 'As typed'}
                {order.length > 1 && order.join() === targets.join() && <span className="tag">in the command</span>}
              </th>
              {columns.map(({ device }, column) => (
                <td key={device.tag}>
                  {build && (build.failure !== undefined || cells[column]) ? (
                    <button
                      type="button"
                      aria-pressed={picked.some((place) => place.row === row && place.column === column)}
                      onClick={() => onPick({ row, column })}
                    >
                      <CellSummary build={build} cell={cells[column]} />
                    </button>
                  ) : (
                    <span className="muted matrix-waiting">{build ? 'Built, not run yet' : 'Not built yet'}</span>
                  )}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
