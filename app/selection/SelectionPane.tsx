import type { ReactNode } from 'react';
import { isBusy, useRun } from '../state/run.ts';
import { Empty } from '../ui/Empty.tsx';
import { Remedies } from './Remedies.tsx';
import { SelectionList } from './SelectionList.tsx';

export default function SelectionPane(): ReactNode {
  const selections = useRun((run) => run.selections);
  const hasEnded = useRun(({ progress }) => progress.phase === 'ended');
  const busy = useRun(isBusy);
  if (selections.length === 0) {
    if (hasEnded)
      return <Empty title="Nothing was chosen">The program called no selector and launched no kernel.</Empty>;
    return (
      <Empty title={busy ? 'Waiting for the program' : 'No program has run yet'}>
        After a run, this pane shows every device&apos;s score, every image that a kernel was offered, and why one won.
      </Empty>
    );
  }
  return (
    <div className="selection-pane" role="region" aria-label="Choices of device and image" tabIndex={0}>
      <Remedies />
      <SelectionList selections={selections} />
    </div>
  );
}
