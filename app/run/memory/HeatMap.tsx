import { useState, type ReactNode } from 'react';
import { present } from '../../../engine/expect.ts';
import type { MemoryGrid } from '../../../engine/trace/memory-grid.ts';
import { shareOfRange } from '../../../engine/trace/extremes.ts';
import { formatRounded } from '../format.ts';
import type { Point } from '../stage/camera.ts';
import { Canvas, type Brush } from '../stage/Canvas.tsx';
import { Legend } from '../stage/Legend.tsx';
import { channelsOf, mix, pack, paintCells, ringCell } from '../stage/paint.ts';
import { Stage } from '../stage/Stage.tsx';
import { moveByKey, ValueFacts, type FormProps } from './cursor.tsx';
import { specialColour, specialLegend, useNumbers, type Numbers } from './numbers.ts';

const SCENE = { zooms: 'both', maxScale: 64, inset: { left: 18, top: 4, right: 18, bottom: 4 } } as const;
/** They get steadily lighter, so the scale reads without colour vision too. */
const STOPS = ['#2b1450', '#3a4f8f', '#218f8d', '#63c761', '#f8e53a'];
const RAMP = Uint32Array.from({ length: 256 }, (_, level) => {
  const along = (level / 255) * (STOPS.length - 1);
  const stop = (index: number): number[] => channelsOf(present(STOPS[index]));
  return pack(mix(stop(Math.floor(along)), stop(Math.ceil(along)), along % 1));
});

export function HeatMap(props: FormProps): ReactNode {
  const { grid, cursor, onMove } = props;
  const numbers = useNumbers(grid);
  const [hovered, setHovered] = useState<number>();
  const world = { width: grid.width, height: grid.rows };
  const { row, column } = grid.cellOf(cursor);
  const indexAt = ({ x, y }: Point): number | undefined => grid.indexAt(Math.floor(y), Math.floor(x));
  const draw = (brush: Brush): void => {
    paintCells(brush, world, blockPainter(brush, grid, numbers));
    ringCell(brush, { x: column, y: row }, 'text');
  };
  return (
    <Stage
      label="Heat map"
      scene={{ ...SCENE, world }}
      focus={{ x: column, y: row, width: 1, height: 1, key: cursor }}
      legend={
        <>
          <span className="heat-scale figure" role="group" aria-label="Colour scale">
            {formatRounded(numbers.min)}
            <span style={{ background: `linear-gradient(to right, ${STOPS.join()})` }} />
            {formatRounded(numbers.max)}
          </span>
          <Legend items={specialLegend(numbers)} />
        </>
      }
      readout={<ValueFacts grid={grid} index={hovered ?? cursor} />}
      onPick={(point) => onMove(indexAt(point) ?? cursor)}
      onHover={(point) => setHovered(point && indexAt(point))}
      onKey={(key) => moveByKey(props, key)}
    >
      {(view) => <Canvas view={view} draw={draw} />}
    </Stage>
  );
}

/** A block has the mean of its values, unless one of them is not finite: that must never be lost from view. */
function blockPainter({ colour }: Brush, grid: MemoryGrid, numbers: Numbers): Parameters<typeof paintCells>[2] {
  const specials = new Map(
    [NaN, Infinity, -Infinity].map((value) => [value, pack(channelsOf(colour(specialColour(value))))]),
  );
  return (x, y, side) => {
    let [sum, count] = [0, 0];
    for (let row = y; row < Math.min(y + side, grid.rows); row++) {
      for (let column = x; column < Math.min(x + side, grid.width); column++) {
        const index = grid.indexAt(row, column);
        if (index === undefined) continue;
        const value = numbers.all[index] ?? 0;
        if (!Number.isFinite(value)) return specials.get(value) ?? 0;
        sum += shareOfRange(value, numbers);
        count++;
      }
    }
    return count > 0 ? (RAMP[Math.round((255 * sum) / count)] ?? 0) : 0;
  };
}
