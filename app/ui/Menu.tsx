import { Check, type LucideIcon } from 'lucide-react';
import type { KeyboardEvent, ReactNode } from 'react';
import { indexAfterKey } from './arrow-keys.ts';
import { ToolButton, type ToolButtonProps } from './ToolButton.tsx';
import { usePopover } from './use-popover.ts';

interface Props extends Pick<ToolButtonProps, 'icon' | 'label' | 'iconOnly' | 'title'> {
  /** `MenuItem`s and `<hr>`s. */
  readonly children: ReactNode;
}

/** A button with a list of commands, worked by the arrow keys, Home, End and first letters. */
export function Menu({ children, ...look }: Props): ReactNode {
  const { isOpen, button, panel } = usePopover();
  return (
    <>
      <ToolButton
        aria-haspopup="menu"
        onKeyDown={({ key, currentTarget }) => {
          if (key === 'ArrowDown' && !isOpen) currentTarget.click();
        }}
        {...look}
        {...button}
      />
      <div
        className="popover"
        role="menu"
        aria-label={look.label}
        onToggle={({ currentTarget, newState }) => {
          const items = newState === 'open' ? itemsOf(currentTarget) : [];
          (items.find(({ ariaChecked }) => ariaChecked === 'true') ?? items[0])?.focus();
        }}
        onKeyDown={moveFocus}
        {...panel}
      >
        {children}
      </div>
    </>
  );
}

interface ItemProps {
  readonly label: string;
  readonly icon?: LucideIcon;
  /** A second, quieter line. */
  readonly detail?: string;
  /** For one of several choices. */
  readonly checked?: boolean;
  readonly onSelect: () => void;
}

export function MenuItem({ label, icon, detail, checked, onSelect }: ItemProps): ReactNode {
  const Icon = checked ? Check : icon;
  return (
    <button
      type="button"
      className="menu-item"
      role={checked === undefined ? 'menuitem' : 'menuitemradio'}
      aria-checked={checked}
      onClick={({ currentTarget }) => {
        currentTarget.closest<HTMLElement>('[popover]')?.hidePopover();
        onSelect();
      }}
    >
      <span className="menu-icon">{Icon && <Icon size={16} />}</span>
      <span>
        {label} {detail && <small>{detail}</small>}
      </span>
    </button>
  );
}

function itemsOf(menu: HTMLElement): HTMLElement[] {
  return [...menu.querySelectorAll<HTMLElement>('.menu-item')];
}

function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  // Hiding returns the focus to the button, from where Tab goes on.
  if (event.key === 'Tab') event.currentTarget.hidePopover();
  const items = itemsOf(event.currentTarget);
  const current = items.findIndex((item) => item === document.activeElement);
  const following = [...items.slice(current + 1), ...items];
  const index = indexAfterKey(event.key, current, items.length, 'vertical');
  const next =
    index === undefined
      ? following.find(({ textContent }) => textContent.charAt(0).toLowerCase() === event.key)
      : items[index];
  if (!next) return;
  event.preventDefault();
  next.focus();
}
