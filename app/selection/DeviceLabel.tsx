import type { ReactNode } from 'react';
import type { NamedDevice } from '../../engine/runtime/selection/record.ts';
import './device-label.css';

export function DeviceLabel({ device }: { device: NamedDevice }): ReactNode {
  const { tag, name, simulated, architecture, architectureIsAssumed } = device;
  return (
    <span className="device-label">
      <span>
        <code>{tag}</code>{' '}
        {architecture && (
          <span className="tag">{architectureIsAssumed ? `${architecture}, assumed` : architecture}</span>
        )}{' '}
        {simulated && <span className="tag tag-caveat">simulated</span>}
      </span>{' '}
      <span className="muted">{name}</span>
    </span>
  );
}
