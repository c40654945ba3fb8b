import { X } from 'lucide-react';
import { useId, useLayoutEffect, useRef, type ReactNode } from 'react';
import { IconButton } from './IconButton.tsx';

interface Props {
  readonly title: string;
  readonly size?: 'small' | 'medium' | 'large';
  /** Called on Escape and by the close button. The dialog is open for as long as it is rendered. */
  readonly onClose: () => void;
  /** The first field or button takes the focus, unless another has `data-autofocus`. */
  readonly children: ReactNode;
}

export function Dialog({ title, size = 'small', onClose, children }: Props): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    element?.querySelector<HTMLElement>('[data-autofocus]')?.focus();
    // Closing, unlike removal, gives the focus back to whatever had it.
    return () => element?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      className={`dialog dialog-${size}`}
      aria-labelledby={titleId}
      onClose={({ target, currentTarget }) => {
        if (target === currentTarget && !currentTarget.open) onClose();
      }}
    >
      <h2 id={titleId} className="dialog-title">
        {title}
      </h2>
      <div className="dialog-body">{children}</div>
      <IconButton icon={X} label="Close" onClick={onClose} />
    </dialog>
  );
}
