import { Component, Suspense, type ReactNode } from 'react';
import { messageOf } from '../../engine/expect.ts';
import { Dialog } from './Dialog.tsx';
import { Empty } from './Empty.tsx';

interface Props {
  readonly waiting?: ReactNode;
  readonly failed?: (reason: string) => ReactNode;
  readonly children: ReactNode;
}

interface State {
  readonly failure?: string;
}

/** Holds a part of the page that loads on demand, and keeps its failure from taking the rest of the page along. */
export class Deferred extends Component<Props, State> {
  override state: State = {};

  static getDerivedStateFromError(error: unknown): State {
    return { failure: messageOf(error) };
  }

  override render(): ReactNode {
    const { waiting = <div className="empty">Loading…</div>, failed = failedPane, children } = this.props;
    const { failure } = this.state;
    return failure === undefined ? <Suspense fallback={waiting}>{children}</Suspense> : failed(failure);
  }
}

function failedPane(reason: string): ReactNode {
  return <Empty title="This pane failed. Reload the page to try again.">{reason}</Empty>;
}

export function DeferredDialog({ onClose, children }: { onClose: () => void; children: ReactNode }): ReactNode {
  const failed = (reason: string): ReactNode => (
    <Dialog title="This dialog failed" onClose={onClose}>
      <Empty title="Reload the page to try again.">{reason}</Empty>
    </Dialog>
  );
  return (
    <Deferred waiting={null} failed={failed}>
      {children}
    </Deferred>
  );
}
