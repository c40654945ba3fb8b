import { ChevronsRight } from 'lucide-react';
import { useEffect, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { indexAfterKey } from './arrow-keys.ts';
import { clamp } from './clamp.ts';
import { Menu, MenuItem } from './Menu.tsx';

export interface Tab<Id extends string> {
  readonly id: Id;
  readonly title: string;
  /** Follows the title, such as a count. */
  readonly badge?: ReactNode;
}

interface Props<Id extends string> {
  readonly label: string;
  readonly tabs: readonly Tab<Id>[];
  readonly selected: Id;
  readonly onSelect: (id: Id) => void;
  readonly look?: 'underlined' | 'segmented';
}

/** One tab stop, with the arrow keys, Home and End moving between the tabs. Tabs that do not fit scroll, and get a menu. */
export function Tabs<Id extends string>({
  label,
  tabs,
  selected,
  onSelect,
  look = 'underlined',
}: Props<Id>): ReactNode {
  const list = useRef<HTMLDivElement>(null);
  const [overflows, setOverflows] = useState(false);
  useEffect(() => {
    const element = list.current;
    if (!element) return undefined;
    const observer = new ResizeObserver(() => {
      setOverflows(element.scrollWidth > element.clientWidth + 1);
      revealSelected(element);
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, [selected, tabs.length]);

  const onKeyDown = (event: KeyboardEvent<HTMLElement>): void => {
    const current = tabs.findIndex(({ id }) => id === selected);
    const index = indexAfterKey(event.key, current, tabs.length, 'horizontal');
    if (index === undefined) return;
    event.preventDefault();
    const button = event.currentTarget.querySelectorAll('button').item(index);
    button.focus();
    button.click();
  };
  return (
    <>
      <div
        ref={list}
        className={`tabs tabs-${look}`}
        role="tablist"
        data-overflows={overflows}
        aria-label={label}
        onKeyDown={onKeyDown}
      >
        {tabs.map(({ id, title, badge }) => (
          <button
            key={id}
            type="button"
            role="tab"
            aria-selected={id === selected}
            tabIndex={id === selected ? 0 : -1}
            onClick={() => onSelect(id)}
          >
            {title}
            {badge}
          </button>
        ))}
      </div>
      {overflows && (
        <Menu icon={ChevronsRight} label={`${label}: all tabs`} iconOnly="always">
          {tabs.map(({ id, title }) => (
            <MenuItem key={id} label={title} checked={id === selected} onSelect={() => onSelect(id)} />
          ))}
        </Menu>
      )}
    </>
  );
}

/** `scrollIntoView` would scroll a page that embeds this one too. */
function revealSelected(list: HTMLElement): void {
  const tab = list.querySelector<HTMLElement>('[aria-selected="true"]');
  if (!tab) return;
  const leastScroll = tab.offsetLeft + tab.offsetWidth - list.clientWidth;
  list.scrollLeft = clamp(list.scrollLeft, leastScroll, tab.offsetLeft);
}
