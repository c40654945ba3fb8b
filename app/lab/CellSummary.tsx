import { CircleAlert, CircleCheck, CircleX } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Cell } from '../../engine/lab/cell.ts';
import type { BuiltOrder } from '../../engine/lab/order-lab.ts';
import { defectsMet } from '../../engine/runtime/selection/record.ts';

const VERDICTS = {
  passed: { Icon: CircleCheck, text: 'Passed' },
  strayed: { Icon: CircleAlert, text: 'Ran elsewhere' },
  failed: { Icon: CircleX, text: 'Run failed' },
  'not-built': { Icon: CircleX, text: 'Build failed' },
};

/** Whether it built, which image was chosen, and the result. */
export function CellSummary({ build, cell }: { build: BuiltOrder; cell: Cell | undefined }): ReactNode {
  const verdict = cell?.verdict ?? 'not-built';
  const failure = build.failure ?? cell?.failure;
  const { Icon, text } = VERDICTS[verdict];
  return (
    <span className="cell-summary" data-verdict={verdict}>
      <b>
        <Icon size={14} /> {text}
      </b>{' '}
      {cell && (
        <span>
          Built;{' '}
          {cell.images.length > 0 ? (
            <>
              took <code>{cell.images.join(', ')}</code>
            </>
          ) : (
            'no image'
          )}
          {cell.strayDevices.length > 0 && (
            <>
              {' '}
              on <code>{cell.strayDevices.join(', ')}</code>
            </>
          )}
        </span>
      )}{' '}
      {failure !== undefined && (
        <span className="cell-failure muted" title={failure}>
          {failure}
        </span>
      )}
      {defectsMet(cell?.selections ?? []).map((defect) => (
        <span key={defect} className="tag tag-caveat">{` ${defect}`}</span>
      ))}
    </span>
  );
}
