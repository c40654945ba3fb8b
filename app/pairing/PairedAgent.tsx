import type { ReactNode } from 'react';
import { deviceKind } from '../shell/devices.ts';
import { disconnectAgent, type Pairing } from '../state/agent.ts';

const FORMAT_NAMES = { ptx: 'PTX', spirv: 'SPIR-V', 'opencl-c': 'OpenCL C' };

interface Props {
  readonly pairing: Pairing & { phase: 'paired' };
  readonly onClose: () => void;
}

export function PairedAgent({ pairing: { devices, notices }, onClose }: Props): ReactNode {
  return (
    <>
      {devices.length > 0 && (
        <>
          <p className="muted">Its devices are in the picker, and ordinary selectors find them.</p>
          <ul className="agent-devices" aria-label="The agent's devices">
            {devices.map((device, index) => (
              <li key={index}>
                <b>{device.name}</b>
                <span className="tag">{deviceKind(device)}</span>
                <span className="muted">
                  {device.platform.name} · {device.computeUnits} compute units · runs {FORMAT_NAMES[device.format]}
                </span>
              </li>
            ))}
          </ul>
        </>
      )}
      {notices.map((notice) => (
        <p key={notice} className="severity-warning">
          {notice}
        </p>
      ))}
      <div className="dialog-buttons">
        <button type="button" className="button button-primary" autoFocus onClick={onClose}>
          Done
        </button>
        <button type="button" className="button agent-disconnect" onClick={disconnectAgent}>
          Disconnect
        </button>
      </div>
    </>
  );
}
