import type { ReactNode } from 'react';
import { ToolButton, type ToolButtonProps } from './ToolButton.tsx';
import { usePopover } from './use-popover.ts';

interface Props extends Pick<ToolButtonProps, 'icon' | 'label' | 'iconOnly' | 'title'> {
  /** Shown in the button, after its label. */
  readonly badge?: ReactNode;
  /** Rendered only while the panel is open. Set `--width` on `.popover` for a wider one. */
  readonly children: ReactNode;
}

/** A button with a panel of settings under it. The page stays live behind the panel. */
export function Popover({ badge, children, ...look }: Props): ReactNode {
  const { isOpen, button, panel } = usePopover();
  return (
    <>
      <ToolButton aria-haspopup="dialog" {...look} {...button}>
        {badge}
      </ToolButton>
      <div className="popover popover-panel" role="dialog" aria-label={look.label} {...panel}>
        {isOpen && children}
      </div>
    </>
  );
}
