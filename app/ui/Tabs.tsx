import type { KeyboardEvent, ReactNode } from 'react';

interface Props<Id extends string> {
  readonly label: string;
  readonly tabs: readonly { readonly id: Id; readonly title: ReactNode }[];
  readonly selected: Id;
  readonly onSelect: (id: Id) => void;
  readonly look?: 'underlined' | 'segmented';
}

/** One tab stop, with the arrow keys, Home and End moving between the tabs. */
export function Tabs<Id extends string>({
  label,
  tabs,
  selected,
  onSelect,
  look = 'underlined',
}: Props<Id>): ReactNode {
  const onKeyDown = (event: KeyboardEvent<HTMLElement>): void => {
    const current = tabs.findIndex(({ id }) => id === selected);
    const targets: Record<string, number> = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: -1 };
    const target = targets[event.key];
    if (target === undefined) return;
    event.preventDefault();
    const buttons = [...event.currentTarget.querySelectorAll('button')];
    const button = buttons.at(target % buttons.length);
    button?.focus();
    button?.click();
  };
  return (
    <div className={`tabs tabs-${look}`} role="tablist" aria-label={label} onKeyDown={onKeyDown}>
      {tabs.map(({ id, title }) => (
        <button
          key={id}
          type="button"
          role="tab"
          aria-selected={id === selected}
          tabIndex={id === selected ? 0 : -1}
          onClick={() => onSelect(id)}
        >
          {title}
        </button>
      ))}
    </div>
  );
}
