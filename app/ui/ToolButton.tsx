import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';

export interface ToolButtonProps extends ComponentProps<'button'> {
  readonly icon: LucideIcon;
  readonly label: string;
  /** The widest screen on which the icon stands alone. */
  readonly iconOnly?: 'always' | 'laptop' | 'phone' | 'never';
}

/** A button for a bar, which keeps its name when there is no room to show it. `children` follow the label. */
export function ToolButton({
  icon: Icon,
  label,
  iconOnly = 'laptop',
  children,
  ...button
}: ToolButtonProps): ReactNode {
  return (
    <button type="button" className="button button-quiet" title={label} data-icon-only={iconOnly} {...button}>
      <Icon size={16} />
      <span className="tool-label">{label}</span>
      {children}
    </button>
  );
}
