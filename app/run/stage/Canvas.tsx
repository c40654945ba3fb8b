import { useLayoutEffect, useRef, type ReactNode } from 'react';
import { useTheme } from '../../state/theme.ts';
import type { View } from './camera.ts';

export interface Brush {
  readonly context: CanvasRenderingContext2D;
  readonly view: View;
  /** The value of a CSS variable, by its name without the dashes. */
  readonly colour: (name: string) => string;
}

/** Draws on every render, in the stage's pixels. */
export function Canvas({ view, draw }: { view: View; draw: (brush: Brush) => void }): ReactNode {
  const ref = useRef<HTMLCanvasElement>(null);
  useTheme(({ theme }) => theme);
  useLayoutEffect(() => {
    const canvas = ref.current;
    const context = canvas?.getContext('2d');
    const { width, height } = view.size;
    if (!canvas || !context || width === 0) return;
    const density = (devicePixelRatio * canvas.getBoundingClientRect().width) / width;
    canvas.width = Math.round(width * density);
    canvas.height = Math.round(height * density);
    context.scale(density, density);
    const style = getComputedStyle(canvas);
    const colours = new Map<string, string>();
    const colour = (name: string): string => {
      const value = colours.get(name) ?? style.getPropertyValue(`--${name}`);
      colours.set(name, value);
      return value;
    };
    context.font = `11px ${colour('sans')}`;
    context.textBaseline = 'middle';
    draw({ context, view, colour });
  });
  return <canvas ref={ref} aria-hidden />;
}
