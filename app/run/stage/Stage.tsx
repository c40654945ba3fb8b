import { Maximize, ZoomIn, ZoomOut } from 'lucide-react';
import { useRef, useState, type AriaRole, type KeyboardEvent, type MouseEvent, type ReactNode } from 'react';
import { IconButton } from '../../ui/IconButton.tsx';
import { useSize } from '../../ui/use-size.ts';
import { View, type Camera, type Point, type Rectangle, type Scene } from './camera.ts';
import { pixelOf, useGestures, type MoveCamera } from './use-gestures.ts';

const ZOOM_STEP = 1.6;
const ZOOM_KEYS: Record<string, number> = { '+': ZOOM_STEP, '=': ZOOM_STEP, '-': 1 / ZOOM_STEP, '0': 0 };
const PAN_PIXELS = 80;

export const ARROWS: Partial<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** What is selected. It is brought into view whenever `key` changes, at `leastScale` or more. */
export interface Focus extends Rectangle {
  readonly key: unknown;
  readonly leastScale?: number;
}

interface Props {
  readonly label: string;
  readonly role?: AriaRole;
  readonly activeDescendant?: string;
  readonly scene: Scene;
  readonly focus?: Focus;
  /** Goes before the zoom buttons. */
  readonly legend: ReactNode;
  /** Says what is under the pointer or the cursor, below the drawing. */
  readonly readout?: ReactNode;
  /** These get points of the drawing. */
  readonly onPick?: (point: Point, view: View) => void;
  readonly onHover?: (point: Point | undefined, view: View) => void;
  /** Says whether it used the key. */
  readonly onKey: (key: string) => boolean;
  readonly children: (view: View) => ReactNode;
}

/** Pans and zooms a drawing, which draws only what is in view. */
export function Stage(props: Props): ReactNode {
  const {
    label,
    role = 'application',
    activeDescendant,
    scene,
    focus,
    legend,
    readout,
    onPick,
    onHover,
    onKey,
  } = props;
  const element = useRef<HTMLDivElement>(null);
  const size = useSize(element);
  const [camera, setCamera] = useState<Camera>();
  const [revealed, setRevealed] = useState<unknown>();
  const view = size && new View(scene, size, camera);
  if (view && focus && focus.key !== revealed) {
    setRevealed(focus.key);
    const wanted = view.revealing(focus, focus.leastScale);
    // Until it has had to move, a view follows the size of its pane and of its drawing.
    if (wanted.x !== view.camera.x || wanted.y !== view.camera.y || wanted.scale !== view.camera.scale)
      setCamera(wanted);
  }

  const move: MoveCamera = (change) => setCamera((current) => size && change(new View(scene, size, current)));
  const zoom = (factor: number): void => move((now) => now.zoomed(factor, now.anchor(focus)));
  const gestures = useGestures(element, scene.legible !== undefined, move);
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [factor, arrow] = [ZOOM_KEYS[event.key], ARROWS[event.key]];
    if (factor !== undefined) zoom(factor);
    else if (arrow && event.shiftKey) move((now) => now.panned(arrow.x * PAN_PIXELS, arrow.y * PAN_PIXELS));
    else if (!onKey(event.key)) return;
    event.preventDefault();
    if (view) onHover?.(undefined, view);
  };
  const at = (handler: Props['onPick']) => (event: MouseEvent<HTMLElement>) => {
    if (view) handler?.(view.toWorld(pixelOf(event, event.currentTarget)), view);
  };
  return (
    <>
      <div className="stage-controls">
        {legend}
        <IconButton icon={ZoomOut} label="Zoom out" onClick={() => zoom(1 / ZOOM_STEP)} />
        <IconButton icon={ZoomIn} label="Zoom in" onClick={() => zoom(ZOOM_STEP)} />
        <IconButton icon={Maximize} label="Zoom out fully" onClick={() => zoom(0)} />
      </div>
      <div
        ref={element}
        className="stage"
        role={role}
        aria-label={label}
        aria-description="The arrow keys select, and with Shift they pan. Plus and minus zoom."
        aria-activedescendant={view && activeDescendant}
        tabIndex={0}
        onKeyDown={onKeyDown}
        onClick={at(onPick)}
        onMouseMove={at(onHover)}
        onMouseLeave={() => view && onHover?.(undefined, view)}
        {...gestures}
      >
        {view && props.children(view)}
      </div>
      {readout !== undefined && <Readout>{readout}</Readout>}
    </>
  );
}

export function Readout({ children }: { children: ReactNode }): ReactNode {
  return (
    <p className="readout" role="status" aria-label="At the cursor">
      {children}
    </p>
  );
}
