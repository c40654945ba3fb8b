import { lazy, type ComponentType, type ReactNode } from 'react';
import { OutputPane } from '../output/OutputPane.tsx';
import { showPane, useView, type PaneId } from '../state/view.ts';
import { Deferred } from '../ui/Deferred.tsx';
import { Tabs } from '../ui/Tabs.tsx';

interface Pane {
  readonly id: PaneId;
  readonly title: string;
  readonly Content: ComponentType;
}

const PANES: readonly Pane[] = [
  { id: 'output', title: 'Output', Content: OutputPane },
  { id: 'run', title: 'Run', Content: lazy(() => import('../run/RunPane.tsx')) },
  { id: 'graph', title: 'Action graph', Content: lazy(() => import('../graph/GraphPane.tsx')) },
  { id: 'bundle', title: 'Bundle', Content: lazy(() => import('../bundle/BundlePane.tsx')) },
  { id: 'code', title: 'Kernel code', Content: lazy(() => import('../code/CodePane.tsx')) },
  { id: 'selection', title: 'Selection', Content: lazy(() => import('../selection/SelectionPane.tsx')) },
  { id: 'lab', title: 'Order lab', Content: lazy(() => import('../lab/LabPane.tsx')) },
];

/** `children` go at the end of the tab bar. */
export function ResultPanes({ children }: { children: ReactNode }): ReactNode {
  const shown = useView((view) => view.pane);
  // The output stays in the page behind the other panes, which cost nothing until they are opened.
  const mounted = PANES.filter(({ id }) => id === shown || id === 'output');
  return (
    <section className="column" aria-label="Results">
      <div className="bar">
        <Tabs label="Results" tabs={PANES} selected={shown} onSelect={showPane} />
        <span className="spacer" />
        {children}
      </div>
      {mounted.map(({ id, title, Content }) => (
        <div key={id} className="fill" role="tabpanel" aria-label={title} hidden={id !== shown}>
          <Deferred>
            <Content />
          </Deferred>
        </div>
      ))}
    </section>
  );
}
