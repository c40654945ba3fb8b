import type { Point } from '@dagrejs/dagre';
import type { KeyboardEvent, ReactNode } from 'react';
import { laneClass, outcomeOf, subjectOf, titleOf } from './describe-step.ts';
import { NODE_HEIGHT, NODE_WIDTH, stepAfterKey, type GraphLayout, type PlacedStep } from './layout.ts';

/** SVG cannot shorten text, so a node's second line is cut by count. */
const SECOND_LINE_CHARACTERS = 27;
const ARROW_SIZE = 6;

interface Props {
  readonly layout: GraphLayout;
  readonly selected: PlacedStep | undefined;
  readonly marked?: ReadonlySet<number>;
  readonly onSelect: (id: number) => void;
}

export function GraphDrawing({ layout, selected, marked, onSelect }: Props): ReactNode {
  const tabStop = selected ?? layout.steps[0];
  const onKeyDown = (event: KeyboardEvent<SVGElement>): void => {
    const next = tabStop && stepAfterKey(layout, tabStop, event.key);
    if (!next) return;
    event.preventDefault();
    event.currentTarget.querySelector<SVGElement>(`[data-step="${next.id}"]`)?.focus();
  };
  return (
    <svg
      className="graph"
      viewBox={`0 0 ${layout.width} ${layout.height}`}
      role="listbox"
      aria-label="Build steps"
      onKeyDown={onKeyDown}
    >
      <marker
        id="arrow"
        viewBox="0 0 6 6"
        refX={5}
        refY={3}
        markerWidth={ARROW_SIZE}
        markerHeight={ARROW_SIZE}
        markerUnits="userSpaceOnUse"
        orient="auto"
      >
        <path d="M0 0 6 3 0 6z" />
      </marker>
      {layout.lanes.map(({ name, x, width }) => (
        <rect
          key={name}
          className={`lane ${laneClass(layout, name)}`}
          x={x - width / 2}
          width={width}
          height={layout.height}
          rx={12}
        />
      ))}
      {layout.edges.map(({ from, to, route }) => (
        <path
          key={`${from} ${to}`}
          className={from === selected?.id || to === selected?.id ? 'edge edge-selected' : 'edge'}
          d={pathOf(route)}
          markerEnd="url(#arrow)"
        />
      ))}
      {layout.steps.map((step) => {
        const [{ lane, status }] = step.actions;
        const outcome = outcomeOf(step);
        const isMarked = step.actions.some(({ id }) => marked?.has(id));
        return (
          <g
            key={step.id}
            className={`step step-${status} ${laneClass(layout, lane)} ${isMarked ? 'step-marked' : ''}`}
            transform={`translate(${step.x - NODE_WIDTH / 2} ${step.y - NODE_HEIGHT / 2})`}
            role="option"
            aria-label={`${titleOf(step)}, ${subjectOf(step)}, ${lane}, ${outcome}${isMarked ? ', differs' : ''}`}
            aria-selected={step === selected}
            tabIndex={step === tabStop ? 0 : -1}
            data-step={step.id}
            onFocus={() => onSelect(step.id)}
          >
            <rect width={NODE_WIDTH} height={NODE_HEIGHT} rx={8} />
            <text className="step-title" x={11} y={18}>
              {titleOf(step)}
            </text>
            <text className="step-subject" x={11} y={33}>
              {shorten(subjectOf(step), SECOND_LINE_CHARACTERS - outcome.length)}
            </text>
            <text className="step-outcome" x={NODE_WIDTH - 11} y={33}>
              {outcome}
            </text>
          </g>
        );
      })}
    </svg>
  );
}

function shorten(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}

/** An edge goes straight down through rows, and moves sideways only between them, where it can meet no step. */
function pathOf(route: readonly Point[]): string {
  return route
    .map(({ x, y }, index) => {
      const [top, bottom] = [y - NODE_HEIGHT / 2, y + NODE_HEIGHT / 2];
      const above = route[index - 1];
      if (!above) return `M${x} ${bottom}`;
      const start = above.y + NODE_HEIGHT / 2;
      const end = top - ARROW_SIZE;
      return `C${above.x} ${end} ${x} ${start} ${x} ${end}V${index === route.length - 1 ? top : bottom}`;
    })
    .join('');
}
