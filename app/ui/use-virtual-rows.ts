import { useVirtualizer } from '@tanstack/react-virtual';
import type { RefObject } from 'react';

export interface VirtualRows {
  /** The rows to render: those in view, and a few on each side. `top` is in pixels. */
  readonly rows: readonly { readonly index: number; readonly top: number }[];
  /** Of all the rows together. */
  readonly height: number;
  readonly scrollTo: (index: number) => void;
}

/** For a long list of rows of one height inside `scroller`. */
export function useVirtualRows(scroller: RefObject<HTMLElement | null>, count: number, rowHeight: number): VirtualRows {
  // eslint-disable-next-line react-hooks/incompatible-library -- The page is not built with React's compiler.
  const list = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 12,
  });
  return {
    rows: list.getVirtualItems().map(({ index, start }) => ({ index, top: start })),
    height: list.getTotalSize(),
    scrollTo: list.scrollToIndex,
  };
}
