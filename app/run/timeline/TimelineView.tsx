import { Download } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { chromeTrace } from '../../../engine/trace/chrome-trace.ts';
import { TIMING_NOTES } from '../../../engine/trace/names.ts';
import { timelineOf, type Bar } from '../../../engine/trace/timeline.ts';
import { download } from '../../ui/download.ts';
import { formatBytes, formatDuration } from '../../ui/format.ts';
import { ToolButton } from '../../ui/ToolButton.tsx';
import { revealSource } from '../reveal-source.ts';
import type { ViewProps } from '../RunPane.tsx';
import { selectEntry } from '../selection.ts';
import type { Point, View } from '../stage/camera.ts';
import { Canvas } from '../stage/Canvas.tsx';
import { Legend } from '../stage/Legend.tsx';
import { Stage } from '../stage/Stage.tsx';
import { drawTimeline } from './draw-timeline.ts';
import { barAfterKey, barNear, barOf, ROW_HEIGHT, rowsOf, type PlacedBar, type Row } from './rows.ts';

/** A tenth of a microsecond is then 20 pixels. */
const MAX_SCALE = 200_000;
const INSET = { left: 134, top: 24, right: 14, bottom: 0 };
const REACH_PIXELS = 4;
const LEGEND = {
  'tone-kernel': 'kernel',
  'tone-copy': 'copy, fill',
  'tone-transfer': 'implicit transfer',
  'tone-host': 'host work',
  'tone-idle swatch-striped': 'not measured by itself',
};

export function TimelineView({ trace, selected }: ViewProps): ReactNode {
  const timeline = useMemo(() => timelineOf(trace), [trace]);
  const rows = useMemo(() => rowsOf(timeline), [timeline]);
  const ownBar = useMemo(() => barOf(rows, selected), [rows, selected]);
  // A transfer or a batch may be chosen too, for as long as the selection stays.
  const [chosen, setChosen] = useState<PlacedBar & { readonly rows: readonly Row[]; readonly position: number }>();
  const [hovered, setHovered] = useState<Bar>();
  const current = chosen?.rows === rows && chosen.position === selected.position ? chosen : ownBar;
  const origin = timeline.started;

  const choose = (placed: PlacedBar | undefined): boolean => {
    if (!placed) return false;
    setChosen({ ...placed, rows, position: (placed.bar.entry ?? selected).position });
    selectEntry(placed.bar.entry);
    return true;
  };
  const onKey = (key: string): boolean => {
    if (key === 'Enter') revealSource(selected.location);
    const from = current ?? barNear(rows, { x: origin, y: ROW_HEIGHT }, Infinity);
    return key === 'Enter' || choose(from && barAfterKey(rows, from, key));
  };
  const barAt = ({ x, y }: Point, { camera }: View): PlacedBar | undefined =>
    barNear(rows, { x: origin + x, y }, REACH_PIXELS / camera.scale);
  const world = { width: Math.max(timeline.ended - origin, 0.01), height: rows.length * ROW_HEIGHT };
  return (
    <Stage
      label="Timeline"
      scene={{ world, zooms: 'x', maxScale: MAX_SCALE, inset: INSET }}
      focus={
        current && {
          x: current.bar.started - origin,
          y: current.row * ROW_HEIGHT,
          width: current.bar.ended - current.bar.started,
          height: ROW_HEIGHT,
          key: `${current.row} ${current.bar.started}`,
        }
      }
      legend={
        <>
          <Legend items={LEGEND} />
          <ToolButton
            icon={Download}
            label="Chrome trace"
            iconOnly="phone"
            onClick={() => download('trace.json', chromeTrace(trace))}
          />
        </>
      }
      readout={describe(hovered ?? current?.bar)}
      onPick={(point, view) => choose(barAt(point, view))}
      onHover={(point, view) => setHovered(point && barAt(point, view)?.bar)}
      onKey={onKey}
    >
      {(view) => (
        <>
          <Canvas view={view} draw={(brush) => drawTimeline(brush, rows, origin, current)} />
          <RowNames rows={rows} view={view} />
        </>
      )}
    </Stage>
  );
}

function RowNames({ rows, view: { visible, area } }: { rows: readonly Row[]; view: View }): ReactNode {
  const first = Math.floor(visible.y / ROW_HEIGHT);
  return (
    <ul className="track-names" aria-label="Tracks" style={{ top: area.y }}>
      {rows.slice(first, first + visible.height / ROW_HEIGHT + 2).map(({ name, track }, index) => (
        <li
          key={first + index}
          className={track ? undefined : 'track-heading'}
          hidden={name === ''}
          style={{ top: (first + index) * ROW_HEIGHT - visible.y, lineHeight: `${ROW_HEIGHT}px` }}
        >
          {name}
        </li>
      ))}
    </ul>
  );
}

function describe(bar: Bar | undefined): ReactNode {
  if (!bar) return 'The selected command had not started.';
  const { title, transfer, started, ended, timing } = bar;
  return (
    <>
      <strong>{title}</strong> {transfer && `${formatBytes(transfer.bytes)} in `}
      {timing !== 'unfinished' && `${formatDuration(ended - started)} `}from {started.toFixed(3)} ms{' '}
      <span className="muted">{TIMING_NOTES[timing]}</span>
    </>
  );
}
