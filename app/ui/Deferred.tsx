import { Component, Suspense, type ReactNode } from 'react';
import { messageOf } from '../../engine/expect.ts';
import { Empty } from './Empty.tsx';

interface State {
  readonly failure?: string;
}

/** Holds a part of the page that loads on demand, and keeps its failure from taking the rest of the page along. */
export class Deferred extends Component<{ readonly children: ReactNode }, State> {
  override state: State = {};

  static getDerivedStateFromError(error: unknown): State {
    return { failure: messageOf(error) };
  }

  override render(): ReactNode {
    const { failure } = this.state;
    if (failure !== undefined) return <Empty title="This pane failed. Reload the page to try again.">{failure}</Empty>;
    return <Suspense fallback={<div className="empty">Loading…</div>}>{this.props.children}</Suspense>;
  }
}
