import { Camera, LoaderCircle } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { MAX_SNAPSHOT_BYTES, type SnapshotRequest } from '../../../engine/runtime/schedule/snapshot.ts';
import { allocationKind, allocationName } from '../../../engine/trace/names.ts';
import {
  commandFrom,
  isLiveAt,
  type Trace,
  type TracedAllocation,
  type TracedCommand,
} from '../../../engine/trace/trace.ts';
import { isBusy, useRun } from '../../state/run.ts';
import { Empty } from '../../ui/Empty.tsx';
import { formatBytes } from '../../ui/format.ts';
import { formatCount, formatSizes } from '../format.ts';
import type { ViewProps } from '../RunPane.tsx';
import { showAllocation, useSelection } from '../selection.ts';
import { SourceLink } from '../SourceLink.tsx';
import { SnapshotView, type Reading } from './SnapshotView.tsx';
import { cancelSnapshot, takeSnapshot, useSnapshot, type Snapshot } from './snapshots.ts';
import './memory.css';

/** The list has those that the command uses, and this many of the newest others. */
const OTHERS_LISTED = 1000;

export function MemoryView({ trace, selected }: ViewProps): ReactNode {
  const chosen = useSelection((selection) => selection.allocation);
  const command = commandFrom(trace, selected.position, -1);
  const live = useMemo(() => (command ? liveAllocations(trace, command) : []), [trace, command]);
  const allocation = live.find(({ id }) => id === chosen) ?? live[0];
  if (!command || !allocation)
    return <Empty title="No memory to show">No buffer or USM is live at this command.</Empty>;
  return <AllocationView trace={trace} command={command} allocation={allocation} live={live} />;
}

/** What the command writes comes first, and then what it reads. */
function liveAllocations({ allocations }: Trace, command: TracedCommand): TracedAllocation[] {
  const uses = command.uses.toSorted((a, b) => Number(b.writes) - Number(a.writes));
  const used = uses.flatMap(({ allocation }) => allocations.get(allocation) ?? []);
  const others = [...allocations.values()].filter((allocation) => isLiveAt(allocation, command));
  return [...new Set([...used, ...others.slice(-OTHERS_LISTED)])];
}

interface Props {
  readonly trace: Trace;
  readonly command: TracedCommand;
  readonly allocation: TracedAllocation;
  readonly live: readonly TracedAllocation[];
}

function AllocationView({ trace, command, allocation, live }: Props): ReactNode {
  const { id, size, location } = allocation;
  const [readings, setReadings] = useState<Partial<Record<number, Reading & { readonly offset?: number }>>>({});
  const reading = readings[id] ?? {};
  const adjust = (change: typeof reading): void => setReadings({ ...readings, [id]: { ...reading, ...change } });
  const wanted = { command: command.id, allocation: id, offset: reading.offset ?? 0 };
  const snapshot = useSnapshot(wanted);
  const offsets = Array.from({ length: Math.ceil(size / MAX_SNAPSHOT_BYTES) }, (_, part) => part * MAX_SNAPSHOT_BYTES);
  return (
    <>
      <div className="memory-controls">
        <select
          className="field"
          aria-label="Allocation"
          value={id}
          onChange={({ target }) => showAllocation(Number(target.value))}
        >
          {live.map((each) => (
            <option key={each.id} value={each.id}>
              {describe(trace, each)}
            </option>
          ))}
        </select>
        {offsets.length > 1 && (
          <select
            className="field"
            aria-label="Part"
            value={wanted.offset}
            onChange={({ target }) => adjust({ offset: Number(target.value) })}
          >
            {offsets.map((offset, part) => (
              <option key={offset} value={offset}>
                Part {part + 1} of {offsets.length}, from byte {formatCount(offset)}
              </option>
            ))}
          </select>
        )}
        <span className="muted">
          after #{command.id}
          {location && (
            <>
              {' '}
              · made at <SourceLink location={location} />
            </>
          )}
        </span>
        <span className="spacer" />
        <SnapshotButton trace={trace} wanted={wanted} />
      </div>
      {snapshot?.state === 'taken' ? (
        <SnapshotView
          key={`${id} ${wanted.offset}`}
          {...snapshot}
          name={`${allocationName(trace, id)} after ${command.id}`}
          elements={allocation.elements}
          offset={wanted.offset}
          reading={reading}
          onAdjust={adjust}
        />
      ) : (
        <div className="fill" role="status">
          <NoSnapshot command={command} snapshot={snapshot} />
        </div>
      )}
    </>
  );
}

function describe(trace: Trace, allocation: TracedAllocation): string {
  const { id, variable, size, elements } = allocation;
  const contents = elements.type === 'void' ? 'untyped' : `${formatSizes(elements.shape)} ${elements.type}`;
  return `${allocationName(trace, id)}: ${variable ? `${allocationKind(allocation)}, ` : ''}${contents}, ${formatBytes(size)}`;
}

/** It stays in its place, and so keeps the focus, while snapshots come and go. */
function SnapshotButton({ trace, wanted }: { trace: Trace; wanted: SnapshotRequest }): ReactNode {
  const state = useSnapshot(wanted)?.state;
  const request = useRun((run) => (isBusy(run) ? undefined : run.request));
  const take = (): void => void (request && takeSnapshot(request, trace, wanted));
  return (
    <button
      type="button"
      className="button"
      disabled={!request || !trace.commands.get(wanted.command)?.period}
      onClick={state === 'taking' ? cancelSnapshot : take}
    >
      {state === 'taking' ? <LoaderCircle size={16} className="spinning" /> : <Camera size={16} />}
      {state === 'taking' ? 'Cancel' : state === 'taken' ? 'Take again' : 'Take a snapshot'}
    </button>
  );
}

function NoSnapshot({ command, snapshot }: { command: TracedCommand; snapshot: Snapshot | undefined }): ReactNode {
  const isRunning = useRun(isBusy);
  if (isRunning)
    return <Empty title="The program is running">A snapshot can be taken once it has ended, or been stopped.</Empty>;
  if (!command.period) return <Empty title="No memory to show">This command was not seen to end.</Empty>;
  if (snapshot?.state === 'failed') return <Empty title="The snapshot was not taken">{snapshot.reason}</Empty>;
  return (
    <Empty title={snapshot ? 'Running the program again' : 'No snapshot yet'}>
      A snapshot runs the same executable again, with the same input, as far as command #{command.id}. It holds up to{' '}
      {MAX_SNAPSHOT_BYTES >> 20} MiB.
    </Empty>
  );
}
