import { useLayoutEffect, useRef, type ReactNode } from 'react';
import { useTheme } from '../../state/theme.ts';
import type { View } from './camera.ts';

export interface Brush {
  readonly context: CanvasRenderingContext2D;
  readonly view: View;
  /** The value of a CSS variable, by its name without the dashes, as `#rrggbb`. */
  readonly colour: (name: string) => string;
}

/** Draws on every render, in the stage's pixels. */
export function Canvas({ view, draw }: { view: View; draw: (brush: Brush) => void }): ReactNode {
  const ref = useRef<HTMLCanvasElement>(null);
  // A new theme renders it again.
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
      const value = colours.get(name) ?? normalized(context, style.getPropertyValue(`--${name}`));
      colours.set(name, value);
      return value;
    };
    context.font = `11px ${style.fontFamily}`;
    context.textBaseline = 'middle';
    draw({ context, view, colour });
  });
  return <canvas ref={ref} aria-hidden />;
}

/** The build shortens colours, and a canvas spells them out again. */
function normalized(context: CanvasRenderingContext2D, colour: string): string {
  context.save();
  context.fillStyle = colour;
  const { fillStyle } = context;
  context.restore();
  return fillStyle;
}
