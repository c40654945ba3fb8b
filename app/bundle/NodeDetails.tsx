import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import { hexadecimal } from '../../engine/formats/bytes.ts';
import { extractedBytes, extractedName } from '../../engine/inspect/list-images.ts';
import { summaryOf, titleOf } from '../../engine/inspect/print.ts';
import { contains, type Field, lengthOf } from '../../engine/inspect/tree.ts';
import { KernelName } from '../code/KernelName.tsx';
import { useBuild } from '../state/build.ts';
import { download } from '../ui/download.ts';
import { countOf } from '../ui/format.ts';
import { ToolButton } from '../ui/ToolButton.tsx';
import type { Cursor, FileCursor } from './place.ts';

/** A hostile module can give one node any number. */
const MOST_FIELDS = 200;

interface Props {
  readonly cursor: FileCursor;
  /** Whether the file's kernels are those of the latest build. */
  readonly isBuilt: boolean;
  readonly onShowBytes: () => void;
}

export function NodeDetails({ cursor, isBuilt, onShowBytes }: Props): ReactNode {
  const { file } = cursor;
  const { node, cursor: at } = useStore(cursor.store);
  const kernel = useBuild(({ build }) =>
    build?.program?.kernels.find(({ key }) => isBuilt && key === node.kernel?.key),
  );
  const { span, fields } = node;
  const contents = extractedBytes(file, node);
  const title = titleOf(node);
  const summary = summaryOf(node);
  const showField = (field: Field): void => {
    cursor.selectNode(node, field.span);
    onShowBytes();
  };
  const follow = (target: Cursor): void => {
    cursor.selectByte(target, node);
    onShowBytes();
  };
  return (
    <section key={node.id} className="bundle-details" aria-label="Selected part" tabIndex={0}>
      <header>
        <h2>{title === node.label && node.kind === 'kernel' ? 'Kernel' : title}</h2>
        <ToolButton
          icon={Download}
          label="Extract"
          iconOnly="never"
          disabled={contents.length === 0}
          onClick={() => download(extractedName(file, node), contents)}
        />
      </header>
      {node.kind === 'kernel' && <code>{node.label}</code>}
      {summary && <p>{summary}</p>}
      <p className="muted">
        {countOf(lengthOf(span), 'byte')} at offset {span.start} ({hexadecimal(span.start)})
        {span.space > 0 && ' of the decompressed data'}
      </p>
      {node.about && <p>{node.about}</p>}
      {node.kernel && node.kernel.symbol !== node.label && (
        <p>
          The code calls it <code>{node.kernel.symbol}</code>.
        </p>
      )}
      {kernel && (
        <p>
          See it in every language: <KernelName kernel={kernel} />
        </p>
      )}
      {fields.length > 0 && (
        <dl>
          {fields.slice(0, MOST_FIELDS).map((field, index) => {
            const { name, value, meaning, pointsTo } = field;
            return (
              <div key={index} data-current={contains(field.span, at)}>
                <dt>
                  <button type="button" className="link" onClick={() => showField(field)}>
                    {name}
                  </button>
                </dt>
                <dd>
                  {pointsTo === undefined ? (
                    <code>{value}</code>
                  ) : (
                    <button
                      type="button"
                      className="link"
                      aria-label={`Follow ${name} to offset ${pointsTo}`}
                      onClick={() => follow({ space: field.span.space, start: pointsTo })}
                    >
                      <code>
                        {value} → offset {hexadecimal(pointsTo)}
                      </code>
                    </button>
                  )}
                </dd>
                <dd className="muted">{meaning}</dd>
              </div>
            );
          })}
        </dl>
      )}
      {fields.length > MOST_FIELDS && (
        <p className="muted">And {countOf(fields.length - MOST_FIELDS, 'more field')}.</p>
      )}
    </section>
  );
}
