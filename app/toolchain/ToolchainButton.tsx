import { Wrench } from 'lucide-react';
import { lazy, type ReactNode } from 'react';
import { useProject } from '../state/project.ts';
import { Deferred } from '../ui/Deferred.tsx';
import { Popover } from '../ui/Popover.tsx';
import { isPlain } from './plain.ts';
import './toolchain.css';

const ToolchainPanel = lazy(() => import('./ToolchainPanel.tsx'));

export function ToolchainButton(): ReactNode {
  const plain = useProject(({ project }) => isPlain(project));
  return (
    <span className="toolchain">
      <Popover
        icon={Wrench}
        label="Toolchain"
        title="Model a release of DPC++, its defects, and another machine"
        badge={!plain && <span className="toolchain-dot" />}
      >
        <Deferred>
          <ToolchainPanel />
        </Deferred>
      </Popover>
    </span>
  );
}
