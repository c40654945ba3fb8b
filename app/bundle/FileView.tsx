import { CircleAlert, Info } from 'lucide-react';
import { lazy, useRef, type ReactNode } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import { create } from 'zustand';
import { pathTo, type Problem } from '../../engine/inspect/tree.ts';
import { Deferred } from '../ui/Deferred.tsx';
import { Tabs } from '../ui/Tabs.tsx';
import { useSize } from '../ui/use-size.ts';
import { GoToOffset } from './GoToOffset.tsx';
import { HexView } from './HexView.tsx';
import { NodeDetails } from './NodeDetails.tsx';
import { NodeTree } from './NodeTree.tsx';
import type { FileCursor } from './place.ts';

const DisassemblyView = lazy(() => import('./DisassemblyView.tsx'));

const VIEWS = [
  { id: 'details', title: 'Details' },
  { id: 'bytes', title: 'Bytes' },
  { id: 'code', title: 'Disassembly' },
] as const;
type ViewId = (typeof VIEWS)[number]['id'];

/** Below this, the details have no room beside the tree. */
const WIDE_PIXELS = 600;

const useLowerView = create<{ readonly view: ViewId }>(() => ({ view: 'bytes' }));

function showView(view: ViewId): void {
  useLowerView.setState({ view });
}

export function FileView({ cursor, isBuilt }: { cursor: FileCursor; isBuilt: boolean }): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const isWide = (useSize(element)?.width ?? 0) >= WIDE_PIXELS;
  const wanted = useLowerView(({ view }) => view);
  const view = isWide && wanted === 'details' ? 'bytes' : wanted;
  const details = <NodeDetails cursor={cursor} isBuilt={isBuilt} onShowBytes={() => showView('bytes')} />;
  return (
    <div ref={element} className="fill bundle-file">
      <Messages cursor={cursor} />
      <Group className="fill" orientation="vertical">
        <Panel defaultSize="52%" minSize={60}>
          <div className="bundle-upper">
            <NodeTree cursor={cursor} />
            {isWide && details}
          </div>
        </Panel>
        <Separator className="separator" aria-label="Resize the tree" />
        <Panel minSize={90}>
          <div className="column">
            <div className="bar">
              <Tabs
                label="Views of the selected part"
                tabs={isWide ? VIEWS.slice(1) : VIEWS}
                selected={view}
                onSelect={showView}
              />
              <span className="spacer" />
              {view === 'bytes' && <GoToOffset cursor={cursor} />}
            </div>
            <div className="fill" role="tabpanel" aria-label={VIEWS.find(({ id }) => id === view)?.title}>
              {view === 'details' && details}
              {view === 'bytes' && <HexView cursor={cursor} />}
              {view === 'code' && (
                <Deferred>
                  <DisassemblyView cursor={cursor} isBuilt={isBuilt} />
                </Deferred>
              )}
            </div>
          </div>
        </Panel>
      </Group>
    </div>
  );
}

function Messages({ cursor }: { cursor: FileCursor }): ReactNode {
  const { root, problems, linkRefusal } = cursor.file;
  const show = ({ node, at }: Problem): void => {
    cursor.selectNode(pathTo(root, node).at(-1) ?? root, at);
    showView('bytes');
  };
  return (
    <div className="bundle-messages">
      {problems.map((problem, index) => (
        <div key={index} className="notice notice-error" role="alert">
          <CircleAlert size={15} />
          <p>{problem.message}</p>
          {problem.at && (
            <button type="button" className="link" onClick={() => show(problem)}>
              Show
            </button>
          )}
        </div>
      ))}
      {linkRefusal !== undefined && (
        <div className="notice" role="note">
          <Info size={15} />
          <p>{linkRefusal}</p>
        </div>
      )}
    </div>
  );
}
