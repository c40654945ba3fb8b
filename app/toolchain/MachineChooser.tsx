import type { ReactNode } from 'react';
import { deviceTags } from '../../engine/runtime/listing.ts';
import { DeviceLabel } from '../selection/DeviceLabel.tsx';
import { useMachine } from '../state/machine.ts';
import { useProject } from '../state/project.ts';
import { chooseMachine } from '../state/toolchain.ts';
import { asSentence } from '../ui/format.ts';
import { MachinePicker } from './MachinePicker.tsx';

export function MachineChooser(): ReactNode {
  const listing = useProject(({ project }) => project.machine);
  const { machine, problem } = useMachine();
  const tags = deviceTags(machine?.devices ?? []);
  return (
    <>
      <MachinePicker />
      <textarea
        className="field field-code"
        aria-label="Device listing"
        placeholder="Or paste what sycl-ls or clinfo -l printed"
        rows={4}
        wrap="off"
        spellCheck={false}
        value={listing}
        onChange={({ target }) => chooseMachine(target.value)}
      />
      {problem !== undefined && (
        <p className="tone-bad" role="alert">
          {asSentence(problem)}
        </p>
      )}
      {machine && (
        <ul className="machine-devices" aria-label="Devices">
          {machine.devices.map((device, position) => (
            <li key={position}>
              <DeviceLabel device={{ ...device, tag: tags[position] ?? '' }} />
            </li>
          ))}
        </ul>
      )}
      {listing !== '' && machine && <p className="muted">{machine.notices.join(' ')}</p>}
    </>
  );
}
