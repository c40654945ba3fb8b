import { Keyboard, Settings2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { chooseTextSize, chooseTheme, useTheme } from '../state/theme.ts';
import { showShortcuts } from '../state/view.ts';
import { Popover } from '../ui/Popover.tsx';
import { Segmented } from '../ui/Segmented.tsx';

const THEMES = [
  { id: 'system', title: 'System' },
  { id: 'light', title: 'Light' },
  { id: 'dark', title: 'Dark' },
] as const;

const TEXT_SIZES = [
  { id: 'normal', title: 'Normal' },
  { id: 'large', title: 'Large' },
  { id: 'presentation', title: 'Presentation' },
] as const;

export function ViewMenu(): ReactNode {
  const { choice, textSize } = useTheme();
  return (
    <Popover icon={Settings2} label="View" title="Theme, text size and shortcuts" iconOnly="always">
      <div className="setting">
        Theme
        <Segmented label="Theme" options={THEMES} selected={choice} onSelect={chooseTheme} />
      </div>
      <div className="setting">
        Text size
        <Segmented label="Text size" options={TEXT_SIZES} selected={textSize} onSelect={chooseTextSize} />
      </div>
      <button
        type="button"
        className="button"
        onClick={({ currentTarget }) => {
          currentTarget.closest<HTMLElement>('[popover]')?.hidePopover();
          showShortcuts(true);
        }}
      >
        <Keyboard size={16} />
        Keyboard shortcuts
      </button>
    </Popover>
  );
}
