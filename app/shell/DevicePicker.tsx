import type { ReactNode } from 'react';
import { useMachine } from '../state/machine.ts';
import { chooseDevice, useProject } from '../state/project.ts';
import { deviceChoices } from './devices.ts';

export function DevicePicker(): ReactNode {
  const machine = useMachine((state) => state.machine);
  const device = useProject((state) => state.device);
  const choices = deviceChoices(machine?.devices ?? []);
  const isListed = device === '' || choices.some(({ selector }) => selector === device);
  return (
    <div className="device-picker">
      <span className="muted wide-only" aria-hidden>
        Device
      </span>
      <select
        className="field"
        aria-label="Device"
        value={device}
        onChange={({ target }) => chooseDevice(target.value)}
      >
        <option value="">Automatic</option>
        {choices.map(({ selector, label }) => (
          <option key={selector} value={selector}>
            {label}
          </option>
        ))}
        {!isListed && <option value={device}>{machine ? `${device} (not available)` : device}</option>}
      </select>
    </div>
  );
}
