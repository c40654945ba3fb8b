import { useMemo, useState, type ReactNode } from 'react';
import { foldLibraries } from '../../engine/driver/graph/fold.ts';
import type { ActionReport } from '../../engine/driver/result.ts';
import { laneClass } from './describe-step.ts';
import { GraphDrawing } from './GraphDrawing.tsx';
import { layOut } from './layout.ts';
import { StepDetails } from './StepDetails.tsx';
import { Viewport } from './Viewport.tsx';
import './graph.css';

interface Props {
  readonly actions: readonly ActionReport[];
  /** The ids of the actions that differ from another graph's. */
  readonly marked?: ReadonlySet<number>;
}

/** Fills its parent with the drawing, its zoom controls and the details of the selected step. */
export function ActionGraph({ actions, marked }: Props): ReactNode {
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
        <GraphDrawing layout={layout} selected={selected} marked={marked} onSelect={setChosen} />
      </Viewport>
      <StepDetails step={selected} />
    </div>
  );
}
