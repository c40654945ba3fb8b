import { ChevronDown, Maximize2, Minimize2 } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { Group, Panel, Separator, usePanelRef, type PanelImperativeHandle } from 'react-resizable-panels';
import { SourcePane } from '../editor/SourcePane.tsx';
import { readLocal, writeLocal } from '../project/web-storage.ts';
import { useProject } from '../state/project.ts';
import { useRun } from '../state/run.ts';
import { foldNotes, useView } from '../state/view.ts';
import { IconButton } from '../ui/IconButton.tsx';
import { useIsNarrow } from '../ui/narrow-screen.ts';
import { ResultPanes } from './ResultPanes.tsx';

const WIDTH_KEY = 'syclpad.editor-width';
const DEFAULT_WIDTH = 50;
/** A phone has room for one thing at a time, so the source's share of the height follows what the user does. */
const PHONE_HEIGHTS = { reading: '78%', typing: '100%', running: '42%' };

/** The source and the results: side by side, or on a phone one above the other. */
export function Workbench(): ReactNode {
  const isNarrow = useIsNarrow();
  const source = usePanelRef();
  const [isSourceHidden, setSourceHidden] = useState(false);
  const [startWidth] = useState(() => Number(readLocal(WIDTH_KEY)) || DEFAULT_WIDTH);
  useEffect(() => (source.current ? followUser(source.current, isNarrow) : undefined), [source, isNarrow]);
  const showSource = (): void => (isNarrow ? source.current?.resize(PHONE_HEIGHTS.reading) : source.current?.expand());
  return (
    <main className="fill column">
      {isNarrow && isSourceHidden && (
        <button type="button" className="source-stub" onClick={showSource}>
          <ChevronDown size={15} />
          Back to the code
        </button>
      )}
      <Group
        className="fill"
        orientation={isNarrow ? 'vertical' : 'horizontal'}
        onLayoutChanged={({ source: width }, { isUserInteraction }) => {
          if (isUserInteraction && width && !isNarrow) writeLocal(WIDTH_KEY, String(width));
        }}
      >
        <Panel
          id="source"
          defaultSize={isNarrow ? PHONE_HEIGHTS.reading : `${startWidth}%`}
          minSize="20%"
          collapsible
          panelRef={source}
          inert={isSourceHidden}
          onResize={({ inPixels }) => setSourceHidden(inPixels === 0)}
        >
          <div
            className="scaled"
            onFocus={({ target }) => {
              if (isNarrow && source.current && target.closest('.monaco-host')) turnTo('typing', source.current);
            }}
          >
            <SourcePane />
          </div>
        </Panel>
        <Separator className="separator" aria-label="Resize the editor" />
        <Panel id="results" minSize={isNarrow ? 41 : '15%'}>
          <div className="scaled">
            <ResultPanes>
              {isSourceHidden ? (
                <IconButton icon={Minimize2} label="Show the editor" onClick={showSource} />
              ) : (
                <IconButton icon={Maximize2} label="Hide the editor" onClick={() => source.current?.collapse()} />
              )}
            </ResultPanes>
          </div>
        </Panel>
      </Group>
    </main>
  );
}

/** On a phone, where the notes would leave a few lines for the code. */
function turnTo(task: 'typing' | 'running', source: PanelImperativeHandle): void {
  foldNotes(true);
  source.resize(PHONE_HEIGHTS[task]);
}

/** Makes room for what the user asks to see. Gives the function that ends this. */
function followUser(source: PanelImperativeHandle, isNarrow: boolean): () => void {
  const subscriptions = [
    useView.subscribe(({ revealed, pane, paneRequest, areNotesFolded }, before) => {
      if (revealed !== before.revealed && source.isCollapsed()) source.expand();
      if (isNarrow && before.areNotesFolded && !areNotesFolded) source.resize(PHONE_HEIGHTS.reading);
      if (!isNarrow || (paneRequest === before.paneRequest && pane === before.pane)) return;
      if (pane === 'output') turnTo('running', source);
      else source.collapse();
    }),
    useRun.subscribe(({ progress }, before) => {
      const starts = progress !== before.progress && progress.phase === 'building';
      if (isNarrow && starts && !source.isCollapsed()) turnTo('running', source);
    }),
    useProject.subscribe(({ opening }, before) => {
      if (opening === before.opening) return;
      if (isNarrow) source.resize(PHONE_HEIGHTS.reading);
      else source.expand();
    }),
  ];
  return () => subscriptions.forEach((unsubscribe) => unsubscribe());
}
