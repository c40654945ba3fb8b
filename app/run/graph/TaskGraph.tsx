import { memo, useId, useMemo, type ReactNode } from 'react';
import { present } from '../../../engine/expect.ts';
import type { Box, GraphLayout } from '../../../engine/trace/graph-geometry.ts';
import { layOutGraph } from '../../../engine/trace/graph-layout.ts';
import { linksOf } from '../../../engine/trace/task-graph.ts';
import { useProblems } from '../../state/problems.ts';
import { revealSource } from '../reveal-source.ts';
import type { ViewProps } from '../RunPane.tsx';
import { selectEntry } from '../selection.ts';
import type { Rectangle } from '../stage/camera.ts';
import { Legend } from '../stage/Legend.tsx';
import { Stage } from '../stage/Stage.tsx';
import { EntryNode, nodeSize } from './EntryNode.tsx';
import { Routes } from './Routes.tsx';
import './task-graph.css';

const SCENE = {
  zooms: 'both',
  maxScale: 1.6,
  legible: { least: 0.3, atFirst: 0.7 },
  inset: { left: 0, top: 0, right: 0, bottom: 0 },
} as const;
const PAGE_ENTRIES = 50;
const BAND_STEP = 400;

export function TaskGraph({ trace, selected }: ViewProps): ReactNode {
  const diagnostics = useProblems((state) => state.diagnostics);
  const links = useMemo(() => linksOf(trace, diagnostics), [trace, diagnostics]);
  const layout = useMemo(() => layOutGraph(trace.entries.map(nodeSize), links), [trace, links]);
  const kinds = useMemo(() => new Set(links.map(({ kind }) => kind)), [links]);
  const prefix = useId();
  const { position } = selected;

  const onKey = (key: string): boolean => {
    const target = positionAfter(key, position, layout);
    if (key === 'Enter') revealSource(selected.location);
    else selectEntry(trace.entries[target ?? -1]);
    return key === 'Enter' || target !== undefined;
  };
  const legend = {
    'line-dependency': 'dependency',
    'line-host': kinds.has('host') && 'the host waited',
    'line-missing': kinds.has('missing') && 'missing dependency',
    'tone-transfer': 'implicit transfer',
  };
  return (
    <Stage
      label="Commands"
      role="listbox"
      activeDescendant={`${prefix}${position}`}
      scene={{ ...SCENE, world: layout }}
      focus={{ ...boundsOf(present(layout.boxes[position])), key: position }}
      legend={<Legend items={legend} />}
      onKey={onKey}
    >
      {({ camera: { x, y, scale }, visible }) => {
        const top = Math.floor(y / BAND_STEP) * BAND_STEP;
        const height = Math.ceil(visible.height / BAND_STEP + 1) * BAND_STEP;
        return (
          <div className="task-graph" style={{ transform: `scale(${scale}) translate(${-x}px, ${top - y}px)` }}>
            <Band trace={trace} selected={selected} layout={layout} prefix={prefix} top={top} height={height} />
          </div>
        );
      }}
    </Stage>
  );
}

interface BandProps extends ViewProps {
  readonly layout: GraphLayout;
  /** Of the ids of its nodes. */
  readonly prefix: string;
  readonly top: number;
  readonly height: number;
}

/** The part of the graph around the view. Panning mostly just moves it. */
const Band = memo(function Band({ trace, selected, layout, prefix, top, height }: BandProps): ReactNode {
  const { position } = selected;
  const isWithin = (box: Box): boolean => Math.abs(box.y - top - height / 2) < (box.height + height) / 2;
  return (
    <>
      <Routes routes={layout.routes} visible={{ x: 0, y: top, width: layout.width, height }} selected={position} />
      {trace.entries
        .filter((entry) => entry.position === position || isWithin(present(layout.boxes[entry.position])))
        .map((entry) => {
          const bounds = boundsOf(present(layout.boxes[entry.position]));
          return (
            <EntryNode
              key={entry.position}
              id={`${prefix}${entry.position}`}
              trace={trace}
              entry={entry}
              isSelected={entry.position === position}
              bounds={{ ...bounds, y: bounds.y - top }}
            />
          );
        })}
    </>
  );
});

function boundsOf({ x, y, width, height }: Box): Rectangle {
  return { x: x - width / 2, y: y - height / 2, width, height };
}

/** Up and down follow an edge, to the nearest command at its other end. Left and right follow the program. */
function positionAfter(key: string, position: number, { boxes, routes }: GraphLayout): number | undefined {
  const last = boxes.length - 1;
  switch (key) {
    case 'ArrowUp': {
      const earlier = routes.filter(({ link }) => link.to === position);
      return earlier.reduce((nearest, { link }) => Math.max(nearest, link.from), earlier.length > 0 ? 0 : position - 1);
    }
    case 'ArrowDown':
      return routes.find(({ link }) => link.from === position)?.link.to ?? position + 1;
    case 'ArrowLeft':
      return position - 1;
    case 'ArrowRight':
      return position + 1;
    case 'PageUp':
      return Math.max(position - PAGE_ENTRIES, 0);
    case 'PageDown':
      return Math.min(position + PAGE_ENTRIES, last);
    default:
      return { Home: 0, End: last }[key];
  }
}
