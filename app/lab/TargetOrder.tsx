import { GripVertical } from 'lucide-react';
import { useId, useState, type KeyboardEvent, type PointerEvent, type ReactNode } from 'react';
import { withTargetOrder } from '../../engine/lab/target-orders.ts';
import { updateProject, useProject } from '../state/project.ts';

const STEPS: Partial<Record<string, number>> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

interface Drag {
  readonly target: string;
  /** Where it would land. */
  readonly over: number;
}

/** The command's targets. Moving one rewrites the command. */
export function TargetOrder({ targets }: { targets: readonly string[] }): ReactNode {
  const hint = useId();
  const [drag, setDrag] = useState<Drag>();
  const [announcement, announce] = useState('');

  const move = (target: string, to: number): void => {
    if (to < 0 || to >= targets.length || targets[to] === target) return;
    const order = targets.filter((other) => other !== target).toSpliced(to, 0, target);
    updateProject({ command: withTargetOrder(useProject.getState().project.command, order) });
    announce(`${target} is now ${to + 1} of ${targets.length}`);
  };
  const onKeyDown = (event: KeyboardEvent, target: string): void => {
    const step = STEPS[event.key];
    if (step === undefined) return;
    event.preventDefault();
    move(target, targets.indexOf(target) + step);
  };
  const onPointerMove = ({ currentTarget, clientX, clientY }: PointerEvent): void => {
    const item = document.elementFromPoint(clientX, clientY)?.closest('li');
    const over = [...currentTarget.children].findIndex((child) => child === item);
    if (drag && over >= 0) setDrag({ ...drag, over });
  };
  const drop = (): void => {
    if (drag) move(drag.target, drag.over);
    setDrag(undefined);
  };

  return (
    <div className="target-order">
      <ol
        aria-label="Targets"
        onPointerMove={onPointerMove}
        onPointerUp={drop}
        onPointerCancel={() => setDrag(undefined)}
      >
        {targets.map((target, index) => (
          <li
            key={target}
            data-dragged={drag?.target === target}
            data-over={drag?.over === index && drag.target !== target}
          >
            <button
              type="button"
              aria-describedby={hint}
              onKeyDown={(event) => onKeyDown(event, target)}
              onPointerDown={({ currentTarget, pointerId }) => {
                currentTarget.setPointerCapture(pointerId);
                setDrag({ target, over: index });
              }}
            >
              <GripVertical size={14} />
              <code>{target}</code>
            </button>
          </li>
        ))}
      </ol>
      <p id={hint} className="muted">
        Drag a target, or move it with the arrow keys, to reorder the command.
      </p>
      <span className="visually-hidden" aria-live="polite">
        {announcement}
      </span>
    </div>
  );
}
