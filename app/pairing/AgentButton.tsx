import { Cable } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useAgent } from '../state/agent.ts';
import { ToolButton } from '../ui/ToolButton.tsx';
import { AgentDialog } from './AgentDialog.tsx';
import { ConsentDialog } from './ConsentDialog.tsx';
import './agent.css';

export function AgentButton(): ReactNode {
  const isPaired = useAgent(({ pairing }) => pairing.phase === 'paired');
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <ToolButton
        icon={Cable}
        label="Agent"
        aria-label={isPaired ? 'Agent, paired' : 'Agent'}
        aria-haspopup="dialog"
        title="Run on this computer's CUDA and OpenCL devices"
        onClick={() => setOpen(true)}
      >
        {isPaired && <span className="agent-dot" />}
      </ToolButton>
      {isOpen && <AgentDialog onClose={() => setOpen(false)} />}
      <ConsentDialog />
    </>
  );
}
