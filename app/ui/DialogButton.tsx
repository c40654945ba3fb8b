import { useState, type ComponentType, type ReactNode } from 'react';
import { DeferredDialog } from './Deferred.tsx';
import { ToolButton, type ToolButtonProps } from './ToolButton.tsx';

interface Props extends ToolButtonProps {
  /** It may be lazy. */
  readonly opens: ComponentType<{ onClose: () => void }>;
}

export function DialogButton({ opens: Opened, ...button }: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  return (
    <>
      <ToolButton aria-haspopup="dialog" onClick={() => setOpen(true)} {...button} />
      {isOpen && (
        <DeferredDialog onClose={close}>
          <Opened onClose={close} />
        </DeferredDialog>
      )}
    </>
  );
}
