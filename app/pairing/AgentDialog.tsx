import { useEffect, useRef, type ReactNode } from 'react';
import { useAgent } from '../state/agent.ts';
import { PairedAgent } from './PairedAgent.tsx';
import { PairingForm } from './PairingForm.tsx';

export function AgentDialog({ onClose }: { onClose: () => void }): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const pairing = useAgent((agent) => agent.pairing);
  const close = (): void => dialog.current?.close();
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} className="dialog agent-dialog" aria-label="The local agent" onClose={onClose}>
      {pairing.phase === 'paired' ? (
        <PairedAgent pairing={pairing} onClose={close} />
      ) : (
        <PairingForm pairing={pairing} onClose={close} />
      )}
    </dialog>
  );
}
