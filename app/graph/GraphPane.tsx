import { useMemo, useState, type ReactNode } from 'react';
import type { ActionReport } from '../../engine/driver/result.ts';
import { useBuild } from '../state/build.ts';
import { Empty } from '../ui/Empty.tsx';
import { laneClass } from './describe-step.ts';
import { GraphDrawing } from './GraphDrawing.tsx';
import { foldLibraries, layOut } from './layout.ts';
import { StepDetails } from './StepDetails.tsx';
import { Viewport } from './Viewport.tsx';
import './graph.css';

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

function ActionGraph({ actions }: { actions: readonly ActionReport[] }): ReactNode {
  const layout = useMemo(() => layOut(foldLibraries(actions)), [actions]);
  const [chosen, setChosen] = useState<number>();
  const { steps } = layout;
  const selected = steps.find(({ id }) => id === chosen) ?? steps.find((step) => step.actions[0].status === 'failed');
  const legend = (
    <ul className="legend" aria-label="Targets">
      {layout.lanes
        .toSorted((a, b) => a.x - b.x)
        .map(({ name }) => (
          <li key={name} className={laneClass(layout, name)}>
            {name}
          </li>
        ))}
    </ul>
  );
  return (
    <div className="column">
      <Viewport width={layout.width} height={layout.height} legend={legend}>
        <GraphDrawing layout={layout} selected={selected} onSelect={setChosen} />
      </Viewport>
      <StepDetails step={selected} />
    </div>
  );
}
