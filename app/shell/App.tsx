import { Maximize2, Minimize2 } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { Group, Panel, Separator, usePanelRef } from 'react-resizable-panels';
import { SourcePane } from '../editor/SourcePane.tsx';
import { runProject } from '../state/run-project.ts';
import { ModelBanner } from '../toolchain/ModelBanner.tsx';
import { IconButton } from '../ui/IconButton.tsx';
import { useIsNarrow } from '../ui/narrow-screen.ts';
import { Header } from './Header.tsx';
import { Notices } from './Notices.tsx';
import { ResultPanes } from './ResultPanes.tsx';
import { onRunShortcut } from './shortcut.ts';
import { StatusBar } from './StatusBar.tsx';
import './shell.css';

export function App(): ReactNode {
  const isNarrow = useIsNarrow();
  const source = usePanelRef();
  const [isSourceHidden, setSourceHidden] = useState(false);
  useEffect(() => onRunShortcut(runProject), []);
  return (
    <div className="app">
      <Header />
      <ModelBanner />
      <Notices />
      <main className="fill">
        <Group orientation={isNarrow ? 'vertical' : 'horizontal'}>
          <Panel
            defaultSize={isNarrow ? '58%' : '52%'}
            minSize="20%"
            collapsible
            panelRef={source}
            inert={isSourceHidden}
            onResize={({ inPixels }) => setSourceHidden(inPixels === 0)}
          >
            <SourcePane />
          </Panel>
          <Separator className="separator" aria-label="Resize the editor" />
          <Panel minSize="15%">
            <ResultPanes>
              {isSourceHidden ? (
                <IconButton icon={Minimize2} label="Show the editor" onClick={() => source.current?.expand()} />
              ) : (
                <IconButton icon={Maximize2} label="Hide the editor" onClick={() => source.current?.collapse()} />
              )}
            </ResultPanes>
          </Panel>
        </Group>
      </main>
      <StatusBar />
    </div>
  );
}
