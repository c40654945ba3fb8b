import type { ReactNode } from 'react';
import type { Diagnostic } from '../../engine/diagnostic.ts';
import { useRun } from '../state/run.ts';
import { showPane } from '../state/view.ts';
import { useSelection } from './selection.ts';

/** Opens a finding in the view that shows it best. It is not there if the trace has nothing of the finding. */
export function FindingLink({ diagnostic: { kind, finding } }: { diagnostic: Diagnostic }): ReactNode {
  const [workItem] = kind === 'missing-dependency' ? [] : (finding?.workItems ?? []);
  const command = useRun(({ trace }) => trace?.commands.get(workItem?.command ?? finding?.commands.at(-1) ?? 0));
  if (!finding || !command) return null;
  const open = (): void => {
    const { position } = command;
    useSelection.setState({ view: workItem ? 'space' : 'graph', position, allocation: finding.allocation, finding });
    showPane('run');
  };
  return (
    <button type="button" className="link" onClick={open}>
      {workItem ? 'Show the work-items' : 'Show in the task graph'}
    </button>
  );
}
