import type { ReactNode } from 'react';
import { useAgent } from '../state/agent.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { PairedAgent } from './PairedAgent.tsx';
import { PairingForm } from './PairingForm.tsx';

export function AgentDialog({ onClose }: { onClose: () => void }): ReactNode {
  const pairing = useAgent((agent) => agent.pairing);
  const isPaired = pairing.phase === 'paired';
  return (
    <Dialog
      title={isPaired ? `Paired with the agent at ${pairing.address}` : 'Run on CUDA and OpenCL'}
      onClose={onClose}
    >
      {isPaired ? (
        <PairedAgent pairing={pairing} onClose={onClose} />
      ) : (
        <PairingForm pairing={pairing} onClose={onClose} />
      )}
    </Dialog>
  );
}
