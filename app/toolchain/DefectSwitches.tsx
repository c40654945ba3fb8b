import type { ReactNode } from 'react';
import { DEFECTS, hasDefect, type Defect } from '../../engine/releases.ts';
import { useProject } from '../state/project.ts';
import { setDefect } from '../state/toolchain.ts';
import { Switch } from '../ui/Switch.tsx';

/** A switch is on while its defect is. */
export function DefectSwitches({ defects }: { defects: readonly Defect[] }): ReactNode {
  const toolchain = useProject(({ project }) => project.toolchain);
  return (
    <ul className="explained-switches">
      {defects.map((defect) => (
        <ExplainedSwitch
          key={defect}
          name={defect}
          checked={hasDefect(toolchain, defect)}
          state={toolchain.fixes.includes(defect) ? 'fixed' : undefined}
          onChange={(isOn) => setDefect(defect, isOn)}
        >
          {DEFECTS[defect].summary}{' '}
          <a href={`https://github.com/intel/llvm/issues/${DEFECTS[defect].thread}`} target="_blank" rel="noreferrer">
            #{DEFECTS[defect].thread}
          </a>
        </ExplainedSwitch>
      ))}
    </ul>
  );
}

interface Props {
  readonly name: string;
  readonly checked: boolean;
  readonly state?: string;
  readonly onChange: (checked: boolean) => void;
  readonly children: ReactNode;
}

export function ExplainedSwitch({ name, checked, state, onChange, children }: Props): ReactNode {
  return (
    <li>
      <Switch checked={checked} onChange={onChange}>
        <code>{name}</code>
      </Switch>
      {state && <span className="tag tag-good">{state}</span>}
      <p className="muted">{children}</p>
    </li>
  );
}
