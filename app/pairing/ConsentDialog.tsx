import type { ReactNode } from 'react';
import { Dialog } from '../ui/Dialog.tsx';
import { useConsent } from './consent.ts';

export function ConsentDialog(): ReactNode {
  const answer = useConsent((consent) => consent.answer);
  if (!answer) return null;
  return (
    <Dialog title="Let this code use your agent?" onClose={() => answer('cancel')}>
      <p>
        This project came from a link, a report or a file. On the agent, its kernels run as native code on your
        computer, with your rights. Allow that only if you have read the code or trust its author.
      </p>
      <p className="muted">Without the agent it stays inside this tab, and sees no CUDA or OpenCL device.</p>
      <div className="dialog-buttons">
        <button type="button" className="button" onClick={() => answer('allow')}>
          Allow the agent
        </button>
        <button type="button" className="button button-primary" data-autofocus onClick={() => answer('without-agent')}>
          Run without the agent
        </button>
      </div>
    </Dialog>
  );
}
