import type { ReactNode } from 'react';
import { FAULT_NAMES, FAULTS, MODEL_CAVEAT, RELEASES, type ReleaseInfo } from '../../engine/releases.ts';
import { useProject } from '../state/project.ts';
import { setFault } from '../state/toolchain.ts';
import { splitDefects } from './defects.ts';
import { DefectSwitches, ExplainedSwitch } from './DefectSwitches.tsx';
import { MachineChooser } from './MachineChooser.tsx';
import { ReleasePicker } from './ReleasePicker.tsx';

export default function ToolchainPanel(): ReactNode {
  const { release, faults } = useProject(({ project }) => project.toolchain);
  const { caveat }: ReleaseInfo = RELEASES[release];
  const { own, others } = splitDefects(release);
  return (
    <div className="toolchain-panel">
      <div>
        <section>
          <h2>Release</h2>
          <ReleasePicker />
          <p className="muted">
            {MODEL_CAVEAT} {caveat}
          </p>
        </section>
        <section>
          <h2>Defects of this release</h2>
          {own.length > 0 ? <DefectSwitches defects={own} /> : <p className="muted">None is modelled.</p>}
        </section>
        <section>
          <h2>Defects to add</h2>
          <DefectSwitches defects={others} />
        </section>
      </div>
      <div>
        <section>
          <h2>Machine</h2>
          <MachineChooser />
        </section>
        <section>
          <h2>Faults</h2>
          <ul className="explained-switches">
            {FAULT_NAMES.map((fault) => (
              <ExplainedSwitch
                key={fault}
                name={fault}
                checked={faults.includes(fault)}
                onChange={(isOn) => setFault(fault, isOn)}
              >
                {FAULTS[fault]}
              </ExplainedSwitch>
            ))}
          </ul>
        </section>
      </div>
    </div>
  );
}
