import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';

interface Props extends ComponentProps<'button'> {
  readonly icon: LucideIcon;
  readonly label: string;
}

export function IconButton({ icon: Icon, label, ...button }: Props): ReactNode {
  return (
    <button type="button" className="icon-button" aria-label={label} title={label} {...button}>
      <Icon size={16} />
    </button>
  );
}
