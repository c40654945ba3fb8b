import { lazy, useEffect, type ReactNode } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import { WithNotes } from '../notes/WithNotes.tsx';
import { OutputPane } from '../output/OutputPane.tsx';
import { Notices } from '../shell/Notices.tsx';
import { onShortcuts } from '../shell/shortcut.ts';
import { runAsBefore, stopRun } from '../state/run-project.ts';
import { ModelBanner } from '../toolchain/ModelBanner.tsx';
import { Deferred } from '../ui/Deferred.tsx';
import { useIsNarrow } from '../ui/narrow-screen.ts';
import { EmbedBar } from './EmbedBar.tsx';
import { RanOn } from './RanOn.tsx';
import '../editor/editor.css';
import '../shell/shell.css';
import './embed.css';

const SourceEditor = lazy(() => import('../editor/SourceEditor.tsx'));

export function Embed(): ReactNode {
  const isNarrow = useIsNarrow();
  useEffect(() => onShortcuts({ 'Mod+Enter': runAsBefore, 'Mod+.': stopRun }), []);
  return (
    <div className="app embed">
      <EmbedBar />
      <ModelBanner />
      <Notices />
      <main className="fill">
        <Group orientation={isNarrow ? 'vertical' : 'horizontal'}>
          <Panel defaultSize={isNarrow ? '66%' : '58%'} minSize="20%">
            <WithNotes>
              <section className="column" aria-label="Source">
                <Deferred>
                  <SourceEditor />
                </Deferred>
              </section>
            </WithNotes>
          </Panel>
          <Separator className="separator" aria-label="Resize the editor" />
          <Panel minSize="15%">
            <OutputPane launches={<RanOn />} />
          </Panel>
        </Group>
      </main>
    </div>
  );
}
