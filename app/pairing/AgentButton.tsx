import { Cable } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useAgent } from '../state/agent.ts';
import { AgentDialog } from './AgentDialog.tsx';
import './agent.css';

export function AgentButton(): ReactNode {
  const isPaired = useAgent(({ pairing }) => pairing.phase === 'paired');
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button
        type="button"
        className="button button-quiet agent-button"
        aria-label={isPaired ? 'Agent, paired' : 'Agent'}
        aria-haspopup="dialog"
        title="Run on this computer's CUDA and OpenCL devices"
        onClick={() => setOpen(true)}
      >
        <Cable size={15} />
        <span className="wide-only">Agent</span>
        {isPaired && <span className="agent-dot" />}
      </button>
      {isOpen && <AgentDialog onClose={() => setOpen(false)} />}
    </>
  );
}
