import { Check, Copy, X } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { copyText } from './clipboard.ts';
import { ToolButton } from './ToolButton.tsx';

const SHOWN_MS = 2000;
const OUTCOMES = { copied: { icon: Check, text: 'Copied' }, failed: { icon: X, text: 'Not copied' } };
const CLASSES = { plain: 'button', primary: 'button button-primary' };

interface Props {
  readonly label: string;
  readonly text: string;
  readonly look?: keyof typeof CLASSES;
}

export function CopyButton({ label, text, look = 'plain' }: Props): ReactNode {
  const [outcome, setOutcome] = useState<(typeof OUTCOMES)['copied']>();
  useEffect(() => {
    const timer = outcome && setTimeout(() => setOutcome(undefined), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [outcome]);
  const copy = async (): Promise<void> => {
    const isCopied = await copyText(text);
    setOutcome(isCopied ? OUTCOMES.copied : OUTCOMES.failed);
  };
  return (
    <>
      <ToolButton
        className={CLASSES[look]}
        icon={outcome?.icon ?? Copy}
        label={label}
        iconOnly="never"
        onClick={() => void copy()}
      />
      <span className="visually-hidden" role="status">
        {outcome?.text}
      </span>
    </>
  );
}
