import type { Point } from '@dagrejs/dagre';
import { useId, type KeyboardEvent, type ReactNode, type Ref } from 'react';
import { laneClass, outcomeOf, representativeOf, shortLane, subjectOf, titleOf } from './describe-step.ts';
import { NODE_HEIGHT, NODE_WIDTH, stepAfterKey, type GraphLayout, type PlacedStep } from './layout.ts';

/** SVG cannot shorten text, so a node's lines are cut by count. */
const LINE_CHARACTERS = 27;
const ARROW_SIZE = 6;
export const LANE_TITLE_HEIGHT = 20;

interface Props {
  readonly ref: Ref<SVGSVGElement>;
  readonly layout: GraphLayout;
  readonly selected: PlacedStep | undefined;
  readonly marked?: ReadonlySet<number>;
  readonly onSelect: (id: number) => void;
}

export function GraphDrawing({ ref, layout, selected, marked, onSelect }: Props): ReactNode {
  const arrowId = useId();
  const tabStop = selected ?? layout.steps[0];
  const onKeyDown = (event: KeyboardEvent<SVGElement>): void => {
    const next = tabStop && stepAfterKey(layout, tabStop, event.key);
    if (!next) return;
    event.preventDefault();
    event.currentTarget.querySelector<SVGElement>(`[data-step="${next.id}"]`)?.focus();
  };
  return (
    <svg
      ref={ref}
      className="graph"
      viewBox={`0 ${-LANE_TITLE_HEIGHT} ${layout.width} ${layout.height + LANE_TITLE_HEIGHT}`}
      role="listbox"
      aria-label="Build steps"
      onKeyDown={onKeyDown}
    >
      <marker
        id={arrowId}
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
        <g key={name} className={laneClass(layout, name)} aria-hidden>
          <rect
            className="lane"
            x={x - width / 2}
            y={-LANE_TITLE_HEIGHT}
            width={width}
            height={layout.height + LANE_TITLE_HEIGHT}
            rx={12}
          />
          <text className="lane-title" x={x}>
            {shortLane(name)}
          </text>
        </g>
      ))}
      {layout.edges.map(({ from, to, route }) => (
        <path
          key={`${from} ${to}`}
          className={from === selected?.id || to === selected?.id ? 'edge edge-selected' : 'edge'}
          d={pathOf(route)}
          markerEnd={`url(#${arrowId})`}
        />
      ))}
      {layout.steps.map((step) => {
        const { lane, status, mismatch } = representativeOf(step);
        const outcome = outcomeOf(step);
        const isMarked = step.actions.some(({ id }) => marked?.has(id));
        return (
          <g
            key={step.id}
            className={`step step-${status} ${laneClass(layout, lane)} ${isMarked ? 'step-marked' : ''}`}
            transform={`translate(${step.x - NODE_WIDTH / 2} ${step.y - NODE_HEIGHT / 2})`}
            role="option"
            aria-label={[titleOf(step), subjectOf(step), lane, outcome, mismatch, isMarked && 'differs']
              .filter(Boolean)
              .join(', ')}
            aria-selected={step === selected}
            tabIndex={step === tabStop ? 0 : -1}
            data-step={step.id}
            onFocus={() => onSelect(step.id)}
          >
            <rect width={NODE_WIDTH} height={NODE_HEIGHT} rx={8} />
            <text className="step-title" x={11} y={18}>
              {shorten(titleOf(step), LINE_CHARACTERS + 1)}
            </text>
            <text className="step-subject" x={11} y={33}>
              {shorten(subjectOf(step), LINE_CHARACTERS - outcome.length)}
            </text>
            <text className="step-outcome" x={NODE_WIDTH - 11} y={33}>
              {outcome}
            </text>
            {mismatch && (
              <g className="step-flag" transform={`translate(${NODE_WIDTH - 14} 13)`}>
                <circle r={8} />
                <text y={4.5}>!</text>
              </g>
            )}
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
