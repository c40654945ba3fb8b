import { useId, useMemo, type ReactNode } from 'react';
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
      {({ camera, visible }) => (
        <div className="task-graph" style={{ scale: camera.scale, width: visible.width, height: visible.height }}>
          <Routes routes={layout.routes} visible={visible} selected={position} />
          {layout.boxes.map(
            (box, index) =>
              (index === position || isInView(box, visible)) && (
                <EntryNode
                  key={index}
                  id={`${prefix}${index}`}
                  trace={trace}
                  entry={present(trace.entries[index])}
                  isSelected={index === position}
                  bounds={boundsOf({ ...box, x: box.x - visible.x, y: box.y - visible.y })}
                />
              ),
          )}
        </div>
      )}
    </Stage>
  );
}

function boundsOf({ x, y, width, height }: Box): Rectangle {
  return { x: x - width / 2, y: y - height / 2, width, height };
}

function isInView({ x, y, width, height }: Box, visible: Rectangle): boolean {
  return (
    Math.abs(y - visible.y - visible.height / 2) < (height + visible.height) / 2 &&
    Math.abs(x - visible.x - visible.width / 2) < (width + visible.width) / 2
  );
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
