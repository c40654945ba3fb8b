import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { numberedTitle } from '../../engine/trace/names.ts';
import { commandFrom } from '../../engine/trace/trace.ts';
import { IconButton } from '../ui/IconButton.tsx';
import { formatCount } from './format.ts';
import type { ViewProps } from './RunPane.tsx';
import { selectEntry } from './selection.ts';

/** Moves the selection through the program's commands, in any view. */
export function CommandStepper({ trace, selected }: ViewProps): ReactNode {
  const { position } = selected;
  const { size } = trace.commands;
  const move = (to: number): void => selectEntry(commandFrom(trace, to, to < position ? -1 : 1));
  return (
    <div className="command-stepper">
      <IconButton icon={ChevronLeft} label="Previous command" onClick={() => move(position - 1)} />
      <input
        type="range"
        aria-label="Command"
        aria-valuetext={numberedTitle(trace, selected)}
        max={commandFrom(trace, trace.entries.length - 1, -1)?.position}
        value={position}
        onChange={({ target }) => move(target.valueAsNumber)}
      />
      <IconButton icon={ChevronRight} label="Next command" onClick={() => move(position + 1)} />
      <span className="muted figure">
        {formatCount(size)} {size === 1 ? 'command' : 'commands'}
      </span>
    </div>
  );
}
