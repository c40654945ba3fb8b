import { useCallback, useEffect, useRef, useState, type RefObject } from 'react';
import { clamp } from '../ui/clamp.ts';

/** Firefox lays out nothing taller than about 17 million pixels, and 50 MB of bytes take 60 million. */
const TALLEST = 8_000_000;

interface LongScroll {
  /** How far down the whole content the view is, in pixels. */
  readonly top: number;
  /** The height to give the scroller's child. */
  readonly extent: number;
  /** Scrolls, if it must, so that the stretch is in sight. */
  readonly reveal: (top: number, height: number) => void;
}

/** Scrolls content of any height. When it is very tall the scroll bar is coarse, and the wheel and the keys stay exact. */
export function useLongScroll(
  ref: RefObject<HTMLElement | null>,
  contentHeight: number,
  viewHeight: number,
): LongScroll {
  const [top, setTop] = useState(0);
  const exact = useRef(0);
  const extent = Math.min(contentHeight, TALLEST);
  const furthest = Math.max(contentHeight - viewHeight, 0);
  const scale = contentHeight > TALLEST ? furthest / (extent - viewHeight) : 1;

  const scrollTo = useCallback(
    (wanted: number) => {
      exact.current = clamp(wanted, 0, furthest);
      ref.current?.scrollTo({ top: exact.current / scale });
      // A step of less than a pixel of the scroll bar fires no event.
      ref.current?.dispatchEvent(new Event('scroll'));
    },
    [ref, furthest, scale],
  );

  useEffect(() => {
    const scroller = ref.current;
    if (!scroller) return undefined;
    const listening = new AbortController();
    const { signal } = listening;
    const onScroll = (): void => {
      const isOurs = Math.abs(scroller.scrollTop - exact.current / scale) < 1;
      if (!isOurs) exact.current = clamp(scroller.scrollTop * scale, 0, furthest);
      setTop(exact.current);
    };
    const onWheel = (event: WheelEvent): void => {
      if (event.ctrlKey) return;
      event.preventDefault();
      scrollTo(exact.current + event.deltaY);
    };
    scroller.addEventListener('scroll', onScroll, { signal });
    if (scale > 1) scroller.addEventListener('wheel', onWheel, { signal, passive: false });
    return () => listening.abort();
  }, [ref, scale, furthest, scrollTo]);

  const reveal = useCallback(
    (start: number, height: number) => {
      const [above, below] = [exact.current - start, start + height - exact.current - viewHeight];
      // A step of the cursor scrolls by a row, and a jump leaves a little of what comes before in sight.
      if (Math.max(above, below) > height) scrollTo(start - height);
      else if (above > 0) scrollTo(start);
      else if (below > 0) scrollTo(exact.current + below);
    },
    [viewHeight, scrollTo],
  );
  return { top: Math.min(top, furthest), extent, reveal };
}
