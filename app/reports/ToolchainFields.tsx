import type { ReactNode } from 'react';
import {
  DEFECT_NAMES,
  DEFECTS,
  FAULT_NAMES,
  FAULTS,
  hasDefect,
  RELEASE_NAMES,
  switchDefect,
  switchFault,
  type ToolchainChoice,
} from '../../engine/releases.ts';
import { Choice } from '../files/Finding.tsx';
import { Switch } from '../ui/Switch.tsx';

interface Props {
  readonly toolchain: ToolchainChoice;
  readonly proposed: ToolchainChoice;
  readonly onChange: (toolchain: ToolchainChoice) => void;
}

/** Only the defects of the chosen release and those that were proposed: the Toolchain panel has the rest. */
export function ToolchainFields({ toolchain, proposed, onChange }: Props): ReactNode {
  const { release, faults } = toolchain;
  const defects = DEFECT_NAMES.filter(
    (defect) => hasDefect({ ...toolchain, fixes: [] }, defect) || hasDefect(proposed, defect),
  );
  return (
    <>
      <Choice
        label="Release"
        titles={RELEASE_NAMES}
        chosen={RELEASE_NAMES.indexOf(release)}
        onChoose={(index) => onChange({ release: RELEASE_NAMES[index] ?? release, fixes: [], defects: [], faults })}
      />
      <div className="paste-switches">
        {defects.map((defect) => (
          <Switch
            key={defect}
            checked={hasDefect(toolchain, defect)}
            onChange={(isOn) => onChange(switchDefect(toolchain, defect, isOn))}
          >
            <code title={DEFECTS[defect].summary}>{defect}</code>
          </Switch>
        ))}
        {FAULT_NAMES.map((fault) => (
          <Switch
            key={fault}
            checked={faults.includes(fault)}
            onChange={(isOn) => onChange(switchFault(toolchain, fault, isOn))}
          >
            <code title={FAULTS[fault]}>{fault}</code>
          </Switch>
        ))}
      </div>
    </>
  );
}
