import type { ReactNode } from 'react';
import { present } from '../../../engine/expect.ts';
import { labelWidth, type Route } from '../../../engine/trace/graph-geometry.ts';
import { clamp } from '../../ui/clamp.ts';
import type { Point, Rectangle } from '../stage/camera.ts';

/** Thousands may pass through the view, on their way to one wait. More than these would only be ink. */
const MOST_PASSING = 40;
const MOST_ENDING = 600;
/** A browser spends time on all of a dashed line, in view or not. */
const BEYOND_VIEW = 400;
const LABEL_HEIGHT = 14;

interface Props {
  readonly routes: readonly Route[];
  readonly visible: Rectangle;
  readonly selected: number;
}

export function Routes({ routes, visible, selected }: Props): ReactNode {
  const local = ({ x, y }: Point): Point => ({
    x: x - visible.x,
    y: clamp(y - visible.y, -BEYOND_VIEW, visible.height + BEYOND_VIEW),
  });
  const shown = routesInView(routes, visible).map(({ link, points, labelAt }) => ({
    link,
    key: `${link.from} ${link.to} ${link.kind}`,
    look: `route route-${link.kind} ${link.from === selected || link.to === selected ? 'route-selected' : ''}`,
    points: points.map(local),
    labelAt: local(labelAt),
  }));
  return (
    <svg width={visible.width} height={visible.height} aria-hidden>
      {shown.map(({ key, look, points }) => (
        <g key={key} className={look}>
          <path d={curveThrough(points)} />
          <path className="route-head" d={arrowHead(present(points.at(-1)))} />
        </g>
      ))}
      {withClearLabels(shown).map(({ key, look, link, labelAt }) => (
        <text key={key} className={look} {...labelAt}>
          {link.label}
        </text>
      ))}
    </svg>
  );
}

function routesInView(routes: readonly Route[], { y: top, height }: Rectangle): Route[] {
  const bottom = top + height;
  let [passing, ending] = [0, 0];
  return routes.filter(({ link, points }) => {
    const [from, to] = [present(points[0]).y, present(points.at(-1)).y];
    if (to < top || from > bottom) return false;
    if (link.kind === 'missing') return true;
    return from < top && to > bottom ? ++passing <= MOST_PASSING : ++ending <= MOST_ENDING;
  });
}

/** A label that would lie on another is left to the details of its command. That of a missing edge never is. */
function withClearLabels<Shown extends Route>(routes: readonly Shown[]): Shown[] {
  const clear = routes.filter(({ link }) => link.kind === 'missing');
  for (const route of routes) {
    const { link, labelAt } = route;
    const touches = (other: Route): boolean =>
      Math.abs(other.labelAt.y - labelAt.y) < LABEL_HEIGHT &&
      Math.abs(other.labelAt.x - labelAt.x) < (labelWidth(other.link) + labelWidth(link)) / 2;
    if (link.label && !clear.some(touches)) clear.push(route);
  }
  return clear;
}

/** It passes each point going straight down. */
function curveThrough(points: readonly Point[]): string {
  const parts = points.map(({ x, y }, index) => {
    const before = points[index - 1];
    if (!before) return `M${x} ${y}`;
    const middle = (before.y + y) / 2;
    return `C${before.x} ${middle} ${x} ${middle} ${x} ${index === points.length - 1 ? y - 5 : y}`;
  });
  return parts.join('');
}

function arrowHead({ x, y }: Point): string {
  return `M${x} ${y}l-3.5 -6.5h7z`;
}
