import { lazy, useCallback, type ReactNode } from 'react';
import { Panel, usePanelRef } from 'react-resizable-panels';
import { Deferred } from '../ui/Deferred.tsx';

const Notes = lazy(() => import('./Notes.tsx'));

/** Of the height that the notes share with the editor, unless the user gives them more. */
const USUAL_PERCENTAGE = 38;

export function NotesPanel({ notes, expectedOutput }: { notes: string; expectedOutput: string }): ReactNode {
  const panel = usePanelRef();
  // Short notes take only the room that they need.
  const fit = useCallback(
    (content: HTMLDivElement) => {
      const observer = new ResizeObserver(() => {
        const share = panel.current?.getSize().asPercentage ?? 0;
        const room = content.parentElement?.clientHeight ?? 0;
        if (room === 0 || share > USUAL_PERCENTAGE + 1 || !content.querySelector('.prose')) return;
        panel.current?.resize(`${Math.min((share * (content.offsetHeight + 1)) / room, USUAL_PERCENTAGE)}%`);
      });
      observer.observe(content);
      return () => observer.disconnect();
    },
    [panel],
  );
  return (
    <Panel id="notes" panelRef={panel} defaultSize={`${USUAL_PERCENTAGE}%`} minSize={36}>
      <section key={notes} className="notes" aria-label="Notes" tabIndex={0}>
        <div ref={fit}>
          <Deferred>
            <Notes markdown={notes} expectedOutput={expectedOutput} />
          </Deferred>
        </div>
      </section>
    </Panel>
  );
}
