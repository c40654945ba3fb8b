import { Cable } from 'lucide-react';
import type { ReactNode } from 'react';
import { useAgent } from '../state/agent.ts';
import { DialogButton } from '../ui/DialogButton.tsx';
import { AgentDialog } from './AgentDialog.tsx';
import { ConsentDialog } from './ConsentDialog.tsx';
import './agent.css';

export function AgentButton(): ReactNode {
  const isPaired = useAgent(({ pairing }) => pairing.phase === 'paired');
  return (
    <>
      <DialogButton
        icon={Cable}
        label="Agent"
        aria-label={isPaired ? 'Agent, paired' : 'Agent'}
        title="Run on this computer's CUDA and OpenCL devices"
        opens={AgentDialog}
      >
        {isPaired && <span className="agent-dot" />}
      </DialogButton>
      <ConsentDialog />
    </>
  );
}
