import type { ReactNode } from 'react';
import { present } from '../../engine/expect.ts';
import * as names from '../../engine/trace/names.ts';
import { missingLinks } from '../../engine/trace/task-graph.ts';
import type { Trace, TracedCommand } from '../../engine/trace/trace.ts';
import { useProblems } from '../state/problems.ts';
import { formatBytes, formatDuration } from '../ui/format.ts';
import { formatCount, formatSpace } from './format.ts';
import type { ViewProps } from './RunPane.tsx';
import { selectEntry, showAllocation } from './selection.ts';
import { SourceLink } from './SourceLink.tsx';

/** A barrier or a wait may follow thousands of commands. */
const LISTED = 12;

export function EntryDetails({ trace, selected }: ViewProps): ReactNode {
  const diagnostics = useProblems((state) => state.diagnostics);
  const { position, location, queue, period, edges } = selected;
  const missing = missingLinks(trace, diagnostics).filter(({ from, to }) => from === position || to === position);
  const link = (other: number): ReactNode => (
    <button type="button" className="link" onClick={() => selectEntry({ position: other })}>
      {names.numberedTitle(trace, present(trace.entries[other]))}
    </button>
  );
  return (
    <section className="entry-details" aria-label="Selected command" tabIndex={0}>
      <header aria-live="polite">
        <h2>{names.numberedTitle(trace, selected)}</h2>
        {location && <SourceLink location={location} />}
        {queue && (
          <span className="muted">
            {names.queueName(queue)} · {names.deviceName(trace, queue.device)}
          </span>
        )}
      </header>
      <dl>
        <Facts
          term="Unordered with"
          items={missing}
          show={({ from, to }) => (
            <>
              {link(from === position ? to : from)} <span className="missing-text">missing dependency</span>
            </>
          )}
        />
        <Facts
          term="After"
          items={edges}
          show={({ from, reason }) => (
            <>
              {link(from)} <span className="muted">{names.reasonInFull(trace, reason)}</span>
            </>
          )}
        />
        {selected.kind !== 'wait' && <CommandFacts trace={trace} command={selected} />}
        <dt>Time</dt>
        <dd>
          {period ? (
            <>
              {formatDuration(period.ended - period.started)}{' '}
              <span className="muted">{names.TIMING_NOTES[period.timing]}</span>
            </>
          ) : (
            'not seen to end'
          )}
        </dd>
      </dl>
    </section>
  );
}

function CommandFacts({ trace, command }: { trace: Trace; command: TracedCommand }): ReactNode {
  const { launch, bytes, uses, transfers } = command;
  return (
    <>
      {launch && (
        <>
          <dt>Range</dt>
          <dd>
            {formatSpace(launch.stated ?? launch.space)}
            {launch.location && (
              <span className="muted">
                {' '}
                · kernel at <SourceLink location={launch.location} />
              </span>
            )}
          </dd>
        </>
      )}
      <Facts
        term="Memory"
        items={uses}
        show={({ allocation, writes }) => (
          <>
            <button type="button" className="link" onClick={() => showAllocation(allocation)}>
              {names.allocationName(trace, allocation)}
            </button>{' '}
            <span className="muted">
              {writes ? 'written' : 'read'}
              {bytes > 0 && `, ${formatBytes(bytes)}`}
            </span>
          </>
        )}
      />
      {launch?.reachesAllUsm && (
        <>
          <dt>Pointers</dt>
          <dd>it follows ones whose origin is not known, so it may use any USM</dd>
        </>
      )}
      <Facts
        term="Implicit transfers"
        items={transfers}
        show={(transfer) => (
          <>
            {names.transferName(trace, transfer)}{' '}
            <span className="muted">
              {formatBytes(transfer.bytes)}
              {transfer.device === undefined && ', copied within host memory'}
            </span>
          </>
        )}
      />
    </>
  );
}

interface FactsProps<Item> {
  readonly term: string;
  readonly items: readonly Item[];
  readonly show: (item: Item) => ReactNode;
}

function Facts<Item>({ term, items, show }: FactsProps<Item>): ReactNode {
  if (items.length === 0) return null;
  return (
    <>
      <dt>{term}</dt>
      <dd>
        <ul>
          {items.slice(-LISTED).map((item, index) => (
            <li key={index}>{show(item)}</li>
          ))}
          {items.length > LISTED && <li className="muted">and {formatCount(items.length - LISTED)} earlier</li>}
        </ul>
      </dd>
    </>
  );
}
