import { useState, type ReactNode } from 'react';
import { present } from '../../engine/expect.ts';
import { compareCells, type Place, type Side } from '../../engine/lab/differences.ts';
import type { Matrix } from '../../engine/lab/order-lab.ts';
import { selectionSettings } from '../../engine/runtime/selection.ts';
import { displayName } from '../../engine/runtime/listing.ts';
import { ActionGraph } from '../graph/ActionGraph.tsx';
import { SelectionList } from '../selection/SelectionList.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { formatBytes } from '../ui/format.ts';
import { Tabs } from '../ui/Tabs.tsx';
import { CellSummary } from './CellSummary.tsx';
import './comparison.css';

const VIEWS = [
  { id: 'graph', title: 'Graph', View: Graph },
  { id: 'bundle', title: 'Bundle', View: Bundle },
  { id: 'selection', title: 'Selection', View: Choices },
  { id: 'output', title: 'Output', View: Output },
] as const;

interface Props {
  readonly matrix: Matrix;
  /** One or two. */
  readonly places: readonly Place[];
  readonly onClose: () => void;
}

export function Comparison({ matrix, places, onClose }: Props): ReactNode {
  const [sides] = useState(() => compareCells(matrix, places));
  const differs = (id: keyof Side['marks']): boolean => sides.some(({ marks }) => marks[id].size > 0);
  const [shown, show] = useState(() => firstView(sides));
  const { title, View } = present(VIEWS.find(({ id }) => id === shown));
  const tabs = VIEWS.map((view) => ({
    ...view,
    badge: differs(view.id) && <span className="tag tag-caveat">differs</span>,
  }));
  return (
    <Dialog title={sides.length > 1 ? 'Two cells, side by side' : 'One cell'} size="large" onClose={onClose}>
      <div className="comparison">
        <div className="comparison-tabs">
          <Tabs label="What to compare" tabs={tabs} selected={shown} onSelect={show} />
        </div>
        <div className="comparison-sides" role="tabpanel" aria-label={title}>
          {sides.map((side, index) => (
            <section key={index} aria-label={index === 0 ? 'First cell' : 'Second cell'}>
              <div className="comparison-heading">
                <code>
                  {side.order.length > 0 ? `-fsycl-targets=${side.order.join(',')}` : 'The commands as typed'}
                </code>
                <span className="muted">
                  <code>{selectionSettings(side.column.settings).join(' ')}</code> for {displayName(side.column.device)}
                </span>
                <CellSummary build={side.build} cell={side.cell} />
              </div>
              <div className="comparison-view" data-view={shown} tabIndex={shown === 'graph' ? undefined : 0}>
                <View side={side} />
              </div>
            </section>
          ))}
        </div>
      </div>
    </Dialog>
  );
}

/** Where the cause is most likely to be seen. */
function firstView(sides: readonly Side[]): keyof Side['marks'] {
  if (sides.some(({ cell }) => !cell)) return 'graph';
  return sides.some(({ cell }) => cell?.selections.some(({ about }) => about === 'failure')) ? 'bundle' : 'selection';
}

function Graph({ side: { graph, marks } }: { side: Side }): ReactNode {
  return graph.length > 0 ? (
    <ActionGraph actions={graph} marked={marks.graph} />
  ) : (
    <p className="muted">The command was refused.</p>
  );
}

function Bundle({ side: { build, marks } }: { side: Side }): ReactNode {
  if (build.images.length === 0) return <p className="muted">The build gave no image.</p>;
  return (
    <ol className="comparison-images" aria-label="The executable's images">
      {build.images.map(({ label, format, bytes, entries }, index) => (
        <li key={index} className={marks.bundle.has(index) ? 'differs' : undefined}>
          <p>
            <span className="muted">{index}</span> <code>{label}</code>{' '}
            <span className="muted">{format === 'none' ? 'modelled' : `${format}, ${formatBytes(bytes)}`}</span>
            {marks.bundle.has(index) && <span className="visually-hidden">, which differs</span>}
          </p>
          {entries.map((entry, position) => (
            <code key={position} className="muted">
              {entry}
            </code>
          ))}
        </li>
      ))}
    </ol>
  );
}

function Choices({ side: { cell, marks } }: { side: Side }): ReactNode {
  if (!cell?.selections.length) return <p className="muted">Nothing was chosen.</p>;
  return <SelectionList selections={cell.selections} isMarked={(entry) => marks.selection.has(entry)} />;
}

function Output({ side: { output, marks } }: { side: Side }): ReactNode {
  if (output.length === 0) return <p className="muted">Nothing was printed.</p>;
  return (
    <pre>
      {output.map((line, index) => (
        <span key={index} className={marks.output.has(index) ? 'differs' : undefined}>{`${line}\n`}</span>
      ))}
    </pre>
  );
}
