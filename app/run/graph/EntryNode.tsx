import { ArrowDownToLine, ArrowUpFromLine } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import type { Size } from '../../../engine/trace/graph-geometry.ts';
import { placeName, titleOf, transferName } from '../../../engine/trace/names.ts';
import type { Entry, Trace } from '../../../engine/trace/trace.ts';
import { formatBytes, formatDuration } from '../../ui/format.ts';
import { TONES } from '../kinds.ts';
import { revealSource } from '../reveal-source.ts';
import { selectEntry } from '../selection.ts';
import type { Rectangle } from '../stage/camera.ts';

/** These match task-graph.css. */
const NODE = { width: 200, height: 48, waitHeight: 26, transferHeight: 17 } as const;
const TRANSFER_LINES = 4;

export function nodeSize(entry: Entry): Size {
  if (entry.kind === 'wait') return { width: NODE.width, height: NODE.waitHeight };
  return {
    width: NODE.width,
    height: NODE.height + Math.min(entry.transfers.length, TRANSFER_LINES) * NODE.transferHeight,
  };
}

interface ContentProps {
  readonly trace: Trace;
  readonly entry: Entry;
}

interface Props extends ContentProps {
  readonly id: string;
  readonly isSelected: boolean;
  readonly bounds: Rectangle;
}

export function EntryNode({ id, trace, entry, isSelected, bounds: { x, y, width, height } }: Props): ReactNode {
  return (
    <div
      id={id}
      role="option"
      aria-selected={isSelected}
      aria-posinset={entry.position + 1}
      aria-setsize={trace.entries.length}
      className={`task ${TONES[entry.kind]} ${entry.kind === 'wait' ? 'task-wait' : ''}`}
      style={{ translate: `${x}px ${y}px`, width, height }}
      onClick={() => selectEntry(entry)}
      onDoubleClick={() => revealSource(entry.location)}
    >
      <Content trace={trace} entry={entry} />
    </div>
  );
}

/** Panning moves a node and leaves this alone. */
const Content = memo(function Content({ trace, entry }: ContentProps): ReactNode {
  const { location, period } = entry;
  const title = titleOf(trace, entry);
  if (entry.kind === 'wait') return <Line start={title} end={location && `line ${location.line}`} />;

  const { transfers, queue } = entry;
  const shown = transfers.length > TRANSFER_LINES ? transfers.slice(0, TRANSFER_LINES - 1) : transfers;
  const place = [location && placeName(location), queue && trace.queues.size > 1 && `queue ${queue.id}`];
  const time = period && (period.timing === 'share' ? '≈ ' : '') + formatDuration(period.ended - period.started);
  return (
    <>
      <div className="task-title" title={title}>
        <span className="task-number">#{entry.id}</span> {title}
      </div>
      <Line
        start={place.filter(Boolean).join(' · ')}
        end={period?.timing === 'failed' ? 'failed' : (time ?? 'not ended')}
      />
      {shown.map((transfer, index) => (
        <div key={index} className="task-transfer">
          {transfer.direction === 'to-device' ? <ArrowUpFromLine size={11} /> : <ArrowDownToLine size={11} />}
          <Line start={transferName(trace, transfer)} end={formatBytes(transfer.bytes)} />
        </div>
      ))}
      {shown !== transfers && <div className="task-transfer">and {transfers.length - shown.length} more transfers</div>}
    </>
  );
});

function Line({ start, end }: { start: string; end: string | undefined }): ReactNode {
  return (
    <div className="task-line">
      <span>{start}</span> <span>{end}</span>
    </div>
  );
}
