import { ImageDown, TriangleAlert } from 'lucide-react';
import { useEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import { foldedGraphText, foldLibraries } from '../../engine/driver/graph/fold.ts';
import type { ActionReport } from '../../engine/driver/result.ts';
import { download } from '../ui/download.ts';
import { IconButton } from '../ui/IconButton.tsx';
import { laneClass, shortLane } from './describe-step.ts';
import { standaloneSvg } from './export-svg.ts';
import { GraphDrawing, LANE_TITLE_HEIGHT } from './GraphDrawing.tsx';
import { type GraphLayout, isDrawable, layOut } from './layout.ts';
import { StepDetails } from './StepDetails.tsx';
import type { ReadFile } from './StepFiles.tsx';
import { Viewport } from './Viewport.tsx';
import './graph.css';

interface Props {
  readonly actions: readonly ActionReport[];
  /** The ids of the actions that differ from another graph's. */
  readonly marked?: ReadonlySet<number>;
  /** For the exported picture. */
  readonly title?: string;
  /** Without it, files are listed and cannot be opened. */
  readonly readFile?: ReadFile;
}

/** Fills its parent with the drawing, its controls and the details of the selected step. */
export function ActionGraph(props: Props): ReactNode {
  const { actions } = props;
  const layout = useMemo(() => {
    const steps = foldLibraries(actions);
    return isDrawable(steps) ? layOut(steps) : undefined;
  }, [actions]);
  if (layout) return <DrawnGraph {...props} layout={layout} />;
  return (
    <section className="graph-text" aria-label="Build steps" tabIndex={0}>
      <p className="muted">This graph is too large to draw, so its steps are listed.</p>
      <pre>{foldedGraphText(actions)}</pre>
    </section>
  );
}

function DrawnGraph({ actions, marked, title, readFile, layout }: Props & { layout: GraphLayout }): ReactNode {
  const drawing = useRef<SVGSVGElement>(null);
  const [chosen, setChosen] = useState<number>();
  const failed = layout.steps.find((step) => step.actions.some(({ status }) => status === 'failed'));
  const selected = layout.steps.find((step) => step.actions.some(({ id }) => id === chosen)) ?? failed;
  const flags = actions.flatMap(({ id, mismatch }) => (mismatch ? { id, text: `Node ${id}: ${mismatch}.` } : []));

  const selectedId = selected?.id;
  useEffect(() => {
    const node = drawing.current?.querySelector(`[data-step="${String(selectedId)}"]`);
    node?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [selectedId]);

  const exportSvg = (): void => {
    const captions = [title ?? [], ...flags.map(({ text }) => text)].flat();
    if (drawing.current) download('action-graph.svg', standaloneSvg(drawing.current, captions));
  };
  const legend = (
    <ul className="legend" aria-label="Targets">
      {layout.lanes
        .toSorted((a, b) => a.x - b.x)
        .map(({ name }) => (
          <li key={name} className={laneClass(layout, name)} title={name}>
            {shortLane(name)}
          </li>
        ))}
    </ul>
  );
  return (
    <div className="column">
      {flags.length > 0 && (
        <ul className="graph-flags" aria-label="Wrong pairings">
          {flags.map(({ id, text }) => (
            <li key={id}>
              <button type="button" onClick={() => setChosen(id)}>
                <TriangleAlert size={14} /> {text}
              </button>
            </li>
          ))}
        </ul>
      )}
      <Viewport
        width={layout.width}
        height={layout.height + LANE_TITLE_HEIGHT}
        legend={legend}
        tools={<IconButton icon={ImageDown} label="Export as SVG" onClick={exportSvg} />}
      >
        <GraphDrawing ref={drawing} layout={layout} selected={selected} marked={marked} onSelect={setChosen} />
      </Viewport>
      <StepDetails step={selected} actions={actions} readFile={readFile} onSelect={setChosen} />
    </div>
  );
}
