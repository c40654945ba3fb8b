import { useMemo, useRef, type ReactNode } from 'react';
import { decodeText } from '../../engine/formats/bytes.ts';
import { fileNameOf } from '../../engine/toolchain/files.ts';
import { CopyButton } from '../ui/CopyButton.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { download } from '../ui/download.ts';
import { countOf, formatBytes } from '../ui/format.ts';
import { useVirtualRows } from '../ui/use-virtual-rows.ts';

const LINE_HEIGHT = 18;

export function TextViewer({
  name,
  bytes,
  onClose,
}: {
  name: string;
  bytes: Uint8Array;
  onClose: () => void;
}): ReactNode {
  const text = useMemo(() => decodeText(bytes), [bytes]);
  const lines = useMemo(() => (text === '' ? [] : text.replace(/\n$/, '').split('\n')), [text]);
  const scroller = useRef<HTMLDivElement>(null);
  const { rows, height } = useVirtualRows(scroller, lines.length, LINE_HEIGHT);
  return (
    <Dialog title={name} size="large" onClose={onClose}>
      <div ref={scroller} className="text-viewer" role="region" aria-label="Contents" aria-live="off" tabIndex={0}>
        <div style={{ height }}>
          {rows.map(({ index, top }) => (
            <div key={index} style={{ top, lineHeight: `${LINE_HEIGHT}px` }} data-line={index + 1}>
              {lines[index]}
            </div>
          ))}
        </div>
      </div>
      <div className="dialog-buttons">
        <span className="muted text-viewer-size">
          {countOf(lines.length, 'line')}, {formatBytes(bytes.length)}
        </span>
        <CopyButton label="Copy" text={text} />
        <button type="button" className="button" onClick={() => download(fileNameOf(name), bytes)}>
          Download
        </button>
      </div>
    </Dialog>
  );
}
