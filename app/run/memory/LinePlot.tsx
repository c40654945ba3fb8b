import { useState, type ReactNode } from 'react';
import { shareOfRange } from '../../../engine/trace/extremes.ts';
import { clamp } from '../../ui/clamp.ts';
import { formatCount, formatRounded } from '../format.ts';
import type { Point, View } from '../stage/camera.ts';
import { Canvas, type Brush } from '../stage/Canvas.tsx';
import { Legend } from '../stage/Legend.tsx';
import { cellsInView, clipToArea, ticksWithin } from '../stage/paint.ts';
import { Stage } from '../stage/Stage.tsx';
import { moveByKey, ValueFacts, type FormProps } from './cursor.tsx';
import { specialColour, specialLegend, useNumbers, type Numbers } from './numbers.ts';

const SCENE = { zooms: 'x', maxScale: 120, inset: { left: 76, top: 4, right: 24, bottom: 24 } } as const;
/** Above and below the line, for the marks of values that are not finite. */
const MARGIN = 14;
const DOTTED_SCALE = 7;

export function LinePlot(props: FormProps): ReactNode {
  const { grid, cursor, onMove } = props;
  const numbers = useNumbers(grid);
  const [hovered, setHovered] = useState<number>();
  const { count } = grid.values;
  const indexAt = ({ x }: Point): number => clamp(Math.floor(x), 0, count - 1);
  const draw = (brush: Brush): void => {
    drawAxes(brush, numbers, grid.firstIndex);
    clipToArea(brush);
    drawLine(brush, numbers);
    const { context, view, colour } = brush;
    context.fillStyle = colour('muted');
    context.fillRect(view.toX(cursor + 0.5) - 0.5, view.area.y, 1, view.area.height);
  };
  const range = `${formatCount(count)} values from ${formatRounded(numbers.min)} to ${formatRounded(numbers.max)}`;
  return (
    <Stage
      label="Line plot"
      scene={{ ...SCENE, world: { width: count, height: 1 } }}
      focus={{ x: cursor, y: 0, width: 1, height: 1, key: cursor }}
      legend={<Legend items={{ 'tone-kernel': range, ...specialLegend(numbers) }} />}
      readout={<ValueFacts grid={grid} index={hovered ?? cursor} />}
      onPick={(point) => onMove(indexAt(point))}
      onHover={(point) => setHovered(point && indexAt(point))}
      onKey={(key) => moveByKey(props, key)}
    >
      {(view) => <Canvas view={view} draw={draw} />}
    </Stage>
  );
}

function heightOf(value: number, numbers: Numbers, { area }: View): number {
  return area.y + MARGIN + (1 - shareOfRange(value, numbers)) * (area.height - 2 * MARGIN);
}

function drawAxes({ context, view, colour }: Brush, numbers: Numbers, firstIndex: number): void {
  const { area, visible } = view;
  const levels = ticksWithin(numbers.min, numbers.max, Math.max(area.height / 50, 3));
  const largest = Math.max(Math.abs(numbers.min), Math.abs(numbers.max));
  const digits = levels.step > 0 ? clamp(Math.ceil(Math.log10(largest / levels.step)) + 1, 1, 15) : 5;
  context.textAlign = 'right';
  for (const level of levels.values) {
    const y = Math.round(heightOf(level, numbers, view));
    context.fillStyle = colour('border');
    context.fillRect(area.x, y, area.width, 1);
    context.fillStyle = colour('muted');
    context.fillText(formatRounded(level, digits), area.x - 8, y, area.x - 12);
  }
  const from = firstIndex + Math.max(visible.x - 0.5, 0);
  const to = firstIndex + Math.min(visible.x + visible.width - 0.5, numbers.all.length - 1);
  context.textAlign = 'center';
  for (const index of ticksWithin(from, to, Math.max(area.width / 80, 2), 1).values) {
    context.fillText(formatCount(index), view.toX(index - firstIndex + 0.5), area.y + area.height + 10);
  }
}

/** Values that share a pixel are drawn as the stroke from their least to their greatest, so no spike is lost. */
function drawLine(brush: Brush, numbers: Numbers): void {
  const { context, view, colour } = brush;
  const { all } = numbers;
  const { scale } = view.camera;
  const { left, right } = cellsInView(brush, { width: all.length, height: 1 });
  const step = Math.max(Math.floor(1 / scale), 1);
  const line = new Path2D();
  let isJoined = false;
  for (
    let start = Math.max(left - (left % step) - step, 0);
    start < Math.min(right + step, all.length);
    start += step
  ) {
    const x = view.toX(start + step / 2);
    const specials = new Set<number>();
    let [least, most] = [Infinity, -Infinity];
    for (let index = start; index < Math.min(start + step, all.length); index++) {
      const value = all[index] ?? 0;
      if (!Number.isFinite(value)) specials.add(value);
      else {
        if (value < least) least = value;
        if (value > most) most = value;
      }
    }
    for (const value of specials) {
      context.fillStyle = colour(specialColour(value));
      context.fillRect(x - 1.5, value < 0 ? view.area.y + view.area.height - 9 : view.area.y, 3, 9);
    }
    if (least <= most) {
      const [low, high] = [heightOf(least, numbers, view), heightOf(most, numbers, view)];
      if (!isJoined) line.moveTo(x - 0.01, low);
      line.lineTo(x, low);
      line.lineTo(x, high);
      context.fillStyle = colour('tone-kernel');
      if (scale >= DOTTED_SCALE) context.fillRect(x - 2, low - 2, 4, 4);
    }
    isJoined = least <= most;
  }
  context.strokeStyle = colour('tone-kernel');
  context.lineWidth = step > 1 ? 1 : 1.5;
  context.lineCap = context.lineJoin = 'round';
  context.stroke(line);
}
