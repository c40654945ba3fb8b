import type { ReactNode } from 'react';
import { useBuild } from '../state/build.ts';
import { Empty } from '../ui/Empty.tsx';
import { ActionGraph } from './ActionGraph.tsx';

export default function GraphPane(): ReactNode {
  const actions = useBuild((state) => state.graph);
  if (actions.length > 0) return <ActionGraph actions={actions} />;
  return (
    <Empty title="No build to show">
      The driver turns a command line into steps for the host and for each target. After a build they are drawn here,
      with what became of each.
    </Empty>
  );
}
