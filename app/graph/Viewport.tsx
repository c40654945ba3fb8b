import { Maximize, ZoomIn, ZoomOut } from 'lucide-react';
import { useEffect, useRef, useState, type PointerEvent, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { clamp } from '../ui/clamp.ts';
import { IconButton } from '../ui/IconButton.tsx';

const ZOOM_STEP = 1.25;
const KEY_ZOOMS: Record<string, number> = { '+': ZOOM_STEP, '=': ZOOM_STEP, '-': 1 / ZOOM_STEP };

interface Props {
  /** The drawing's own size. */
  readonly width: number;
  readonly height: number;
  readonly legend: ReactNode;
  /** They stand after the zoom buttons. */
  readonly tools: ReactNode;
  readonly children: ReactNode;
}

/** Scrolls and zooms a drawing. Until the user zooms, it fits the pane's width as far as it stays readable. */
export function Viewport({ width, height, legend, tools, children }: Props): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const [zoom, setZoom] = useState<number>();

  useEffect(() => {
    const view = scroller.current;
    if (!view) return undefined;
    const onWheel = (event: WheelEvent): void => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      zoomBy(view, Math.exp(-event.deltaY / 400), width, setZoom);
    };
    // React's own wheel listener is passive, and so cannot keep the browser from zooming the page.
    view.addEventListener('wheel', onWheel, { passive: false });
    return () => view.removeEventListener('wheel', onWheel);
  }, [width]);

  const zoomView = (factor: number | undefined): void => {
    if (scroller.current && factor) zoomBy(scroller.current, factor, width, setZoom);
  };
  const fit = (): void => {
    const box = scroller.current?.getBoundingClientRect();
    if (box) setZoom(Math.min((box.width - 1) / width, (box.height - 1) / height, 1));
  };
  return (
    <>
      <div className="graph-controls">
        {legend}
        <IconButton icon={ZoomOut} label="Zoom out" onClick={() => zoomView(1 / ZOOM_STEP)} />
        <IconButton icon={ZoomIn} label="Zoom in" onClick={() => zoomView(ZOOM_STEP)} />
        <IconButton icon={Maximize} label="Show the whole graph" onClick={fit} />
        {tools}
      </div>
      <div
        ref={scroller}
        className="viewport fill"
        onPointerMove={dragToScroll}
        onKeyDown={({ key, ctrlKey, metaKey }) => zoomView(ctrlKey || metaKey ? undefined : KEY_ZOOMS[key])}
      >
        <div style={{ width: zoom ? width * zoom : `clamp(${width * 0.7}px, 100%, ${width}px)` }}>{children}</div>
      </div>
    </>
  );
}

/** Keeps the middle of the view where it is. */
function zoomBy(view: HTMLElement, factor: number, width: number, setZoom: (zoom: number) => void): void {
  const before = (view.firstElementChild?.clientWidth ?? width) / width;
  const after = clamp(before * factor, 0.15, 3);
  const scale = (offset: number, size: number): number => ((offset + size / 2) * after) / before - size / 2;
  const target = { left: scale(view.scrollLeft, view.clientWidth), top: scale(view.scrollTop, view.clientHeight) };
  flushSync(() => setZoom(after));
  view.scrollTo(target);
}

function dragToScroll({ pointerType, buttons, movementX, movementY, currentTarget, target }: PointerEvent): void {
  const isOnDrawing = target !== currentTarget;
  if (pointerType === 'mouse' && buttons === 1 && isOnDrawing) currentTarget.scrollBy(-movementX, -movementY);
}
