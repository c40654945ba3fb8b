import { useId, useRef, useState, type ComponentProps, type ToggleEvent } from 'react';

const MARGIN = 8;

interface PopoverParts {
  readonly isOpen: boolean;
  readonly button: ComponentProps<'button'>;
  readonly panel: ComponentProps<'div'>;
}

/** Ties a native popover to the button that opens it, and places it under that button, inside the window. */
export function usePopover(): PopoverParts {
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  const [isOpen, setOpen] = useState(false);
  const onBeforeToggle = ({ target, currentTarget, newState }: ToggleEvent<HTMLElement>): void => {
    if (target !== currentTarget || !button.current) return;
    setOpen(newState === 'open');
    if (newState === 'open') place(currentTarget, button.current);
  };
  return {
    isOpen,
    button: { ref: button, popoverTarget: id, 'aria-expanded': isOpen },
    panel: {
      id,
      popover: 'auto',
      onBeforeToggle,
      onBlur: ({ currentTarget, relatedTarget }) => {
        const hasLeft = relatedTarget && relatedTarget !== button.current && !currentTarget.contains(relatedTarget);
        if (hasLeft) currentTarget.hidePopover();
      },
    },
  };
}

/** The panel has no size yet, so the style sheet keeps it inside the window. */
function place({ style }: HTMLElement, button: HTMLElement): void {
  const { left, right, top, bottom } = button.getBoundingClientRect();
  const opensUp = top > innerHeight * 0.6;
  const opensLeft = left > innerWidth / 2;
  const pixels = (length: number): string => `calc(${Math.max(length, MARGIN)}px / var(--zoom))`;
  style.setProperty('--side', pixels(opensLeft ? innerWidth - right : left));
  style.maxHeight = pixels((opensUp ? top : innerHeight - bottom) - 2 * MARGIN);
  style.top = opensUp ? 'auto' : pixels(bottom + 4);
  style.bottom = opensUp ? pixels(innerHeight - top + 4) : 'auto';
  style.left = opensLeft ? 'auto' : 'var(--inset)';
  style.right = opensLeft ? 'var(--inset)' : 'auto';
}
