import { useMemo, type ComponentType, type ReactNode } from 'react';
import type { Entry, Trace } from '../../engine/trace/trace.ts';
import { isBusy, useRun } from '../state/run.ts';
import { Empty } from '../ui/Empty.tsx';
import { Tabs, type Tab } from '../ui/Tabs.tsx';
import { CommandStepper } from './CommandStepper.tsx';
import { EntryDetails } from './EntryDetails.tsx';
import { formatCount } from './format.ts';
import { TaskGraph } from './graph/TaskGraph.tsx';
import { MemoryView } from './memory/MemoryView.tsx';
import { showView, useSelection, type RunViewId } from './selection.ts';
import { SpaceView } from './space/SpaceView.tsx';
import { TimelineView } from './timeline/TimelineView.tsx';
import './run.css';

export interface ViewProps {
  readonly trace: Trace;
  readonly selected: Entry;
}

const VIEWS: readonly (Tab<RunViewId> & { readonly View: ComponentType<ViewProps> })[] = [
  { id: 'graph', title: 'Task graph', View: TaskGraph },
  { id: 'timeline', title: 'Timeline', View: TimelineView },
  { id: 'memory', title: 'Memory', View: MemoryView },
  { id: 'space', title: 'Index space', View: SpaceView },
];

export default function RunPane(): ReactNode {
  const trace = useRun((run) => run.trace);
  const { view, position } = useSelection();
  const first = useMemo(() => trace?.entries.find(({ kind }) => kind === 'kernel') ?? trace?.entries[0], [trace]);
  const selected = trace?.entries[position ?? -1] ?? first;
  if (!trace || !selected) return <NoCommands />;
  return (
    <div className="run-pane column">
      <div className="run-bar">
        <Tabs label="Views of the run" tabs={VIEWS} selected={view} onSelect={showView} look="segmented" />
        <CommandStepper trace={trace} selected={selected} />
      </div>
      {trace.isCut && (
        <p className="run-note">
          The trace is full: it has the first {formatCount(trace.commands.size)} commands, and the program went on.
        </p>
      )}
      {VIEWS.filter(({ id }) => id === view).map(({ id, title, View }) => (
        <div key={id} className="run-view" role="tabpanel" aria-label={title}>
          <View trace={trace} selected={selected} />
        </div>
      ))}
      <EntryDetails trace={trace} selected={selected} />
    </div>
  );
}

function NoCommands(): ReactNode {
  const isRunning = useRun(isBusy);
  const hasEnded = useRun(({ progress }) => progress.phase === 'ended');
  return (
    <Empty title={isRunning ? 'No command yet' : hasEnded ? 'The program submitted no command' : 'No run to show'}>
      What a program submits to its queues is drawn here: as a task graph, on a timeline, with its memory after each
      command, and with the index space of each kernel.
    </Empty>
  );
}
