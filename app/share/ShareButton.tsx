import { Share2 } from 'lucide-react';
import { lazy, useState, type ReactNode } from 'react';
import { Deferred } from '../ui/Deferred.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { ToolButton } from '../ui/ToolButton.tsx';

const ShareForm = lazy(() => import('./ShareForm.tsx'));

export function ShareButton(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <ToolButton icon={Share2} label="Share" iconOnly="phone" aria-haspopup="dialog" onClick={() => setOpen(true)} />
      {isOpen && (
        <Dialog title="Share this project" size="medium" onClose={() => setOpen(false)}>
          <Deferred>
            <ShareForm />
          </Deferred>
        </Dialog>
      )}
    </>
  );
}
