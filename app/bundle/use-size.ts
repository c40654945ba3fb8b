import { useEffect, useState } from 'react';

interface Size {
  readonly width: number;
  readonly height: number;
}

/** Without its scroll bars. Both are 0 until the element has been laid out. */
export function useSize(element: HTMLElement | null): Size {
  const [size, setSize] = useState<Size>({ width: 0, height: 0 });
  useEffect(() => {
    if (!element) return undefined;
    const observer = new ResizeObserver(() => setSize({ width: element.clientWidth, height: element.clientHeight }));
    observer.observe(element);
    return () => observer.disconnect();
  }, [element]);
  return size;
}
