import {
  useEffect,
  useEffectEvent,
  useRef,
  type DOMAttributes,
  type MouseEvent,
  type PointerEvent,
  type RefObject,
} from 'react';
import type { Camera, Point, View } from './camera.ts';

/** A press that moves less than this many pixels is a click. */
const CLICK_SLACK = 4;

export type MoveCamera = (move: (view: View) => Camera) => void;

/** The pane may be zoomed with CSS, so that the page's pixels are not its own. */
export function pixelOf({ clientX, clientY }: Pick<MouseEvent, 'clientX' | 'clientY'>, element: HTMLElement): Point {
  const { left, top, width } = element.getBoundingClientRect();
  const ratio = element.offsetWidth / width;
  return { x: (clientX - left) * ratio, y: (clientY - top) * ratio };
}

/** Dragging pans and pinching zooms. The wheel zooms, unless `wheelScrolls`: then it does so with Ctrl. */
export function useGestures(
  ref: RefObject<HTMLElement | null>,
  wheelScrolls: boolean,
  move: MoveCamera,
): DOMAttributes<HTMLElement> {
  const pointers = useRef(new Map<number, Point>());
  const travel = useRef(0);

  const onWheel = useEffectEvent((event: WheelEvent, element: HTMLElement) => {
    event.preventDefault();
    const lines = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30;
    const [dx, dy] = [event.deltaX * lines, event.deltaY * lines];
    const pixel = pixelOf(event, element);
    const zooms = event.ctrlKey || event.metaKey || (!wheelScrolls && Math.abs(dy) > Math.abs(dx));
    move((view) => (zooms ? view.zoomed(Math.exp(-dy / 250), pixel) : view.panned(dx, dy)));
  });
  useEffect(() => {
    const element = ref.current;
    if (!element) return undefined;
    const listener = (event: WheelEvent): void => onWheel(event, element);
    // React's own wheel listener is passive, and so cannot keep the browser from zooming the page.
    element.addEventListener('wheel', listener, { passive: false });
    return () => element.removeEventListener('wheel', listener);
  }, [ref]);

  const release = ({ pointerId }: PointerEvent): void => void pointers.current.delete(pointerId);
  return {
    onPointerDown(event) {
      if (event.button !== 0) return;
      if (event.isPrimary) pointers.current.clear();
      travel.current = 0;
      pointers.current.set(event.pointerId, pixelOf(event, event.currentTarget));
    },
    onPointerMove(event) {
      const before = pointers.current.get(event.pointerId);
      if (!before || event.buttons === 0) return;
      const now = pixelOf(event, event.currentTarget);
      const other = [...pointers.current].find(([id]) => id !== event.pointerId)?.[1];
      pointers.current.set(event.pointerId, now);
      if ((travel.current += distance(before, now)) < CLICK_SLACK) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      if (other) move((view) => view.zoomed(distance(now, other) / Math.max(distance(before, other), 1), other));
      else move((view) => view.panned(before.x - now.x, before.y - now.y));
    },
    onPointerUp: release,
    onPointerCancel: release,
    onClickCapture(event) {
      if (travel.current >= CLICK_SLACK) event.stopPropagation();
      travel.current = 0;
    },
  };
}

function distance(from: Point, to: Point): number {
  return Math.hypot(to.x - from.x, to.y - from.y);
}
