import { useEffect, useRef, type KeyboardEvent, type MouseEvent, type ReactNode } from 'react';
import { useStore } from 'zustand';
import { hexadecimal } from '../../engine/formats/bytes.ts';
import { bytesOfSpace } from '../../engine/inspect/tree.ts';
import { clamp } from '../ui/clamp.ts';
import { useSize } from '../ui/use-size.ts';
import { HexRow, ROW_HEIGHT } from './HexRow.tsx';
import type { FileCursor } from './place.ts';
import { useLongScroll } from './use-long-scroll.ts';

/** Narrower than this, rows of 16 bytes would leave no room for their notes. */
const WIDE_PIXELS = 940;

/** Only the rows in sight exist. The arrow keys move a cursor over the bytes, and the selection follows it. */
export function HexView({ cursor }: { cursor: FileCursor }): ReactNode {
  const place = useStore(cursor.store);
  const { space } = place.cursor;
  const bytes = bytesOfSpace(cursor.file, space);
  const withinBytes = (offset: number): number => clamp(offset, 0, Math.max(bytes.length - 1, 0));
  // Damage can be just past the end of a file that is cut short.
  const at = withinBytes(place.cursor.start);
  const annotations = cursor.annotationsOf(space);
  const field = annotations.fieldAt(at)?.field;

  const scroller = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(scroller) ?? { width: 0, height: 0 };
  const columns = width >= WIDE_PIXELS ? 16 : 8;
  const rowCount = Math.ceil(bytes.length / columns);
  const { top, extent, reveal } = useLongScroll(scroller, rowCount * ROW_HEIGHT, height);
  useEffect(() => {
    if (height > 0) reveal(Math.floor(at / columns) * ROW_HEIGHT, ROW_HEIGHT);
  }, [reveal, height, at, columns, place.cursor]);
  const first = Math.floor(top / ROW_HEIGHT);
  const pageRows = Math.ceil(height / ROW_HEIGHT);
  const rows = Array.from({ length: clamp(rowCount - first, 0, pageRows + 1) }, (_, index) => first + index);

  const moveTo = (start: number): void => cursor.selectByte({ space, start: withinBytes(start) });
  const onKeyDown = (event: KeyboardEvent): void => {
    const page = Math.max(pageRows - 1, 1) * columns;
    const steps: Record<string, number> = {
      ...{ ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns },
      ...{ PageUp: -page, PageDown: page, Home: -Infinity, End: Infinity },
    };
    const step = steps[event.key];
    if (step === undefined || event.altKey) return;
    event.preventDefault();
    moveTo(at + step);
  };
  const onClick = ({ target }: MouseEvent): void => {
    const offset = target instanceof HTMLElement ? target.dataset.offset : undefined;
    if (offset !== undefined) moveTo(Number(offset));
  };

  const damage = cursor.file.problems.flatMap((problem) =>
    problem.at?.space === space ? withinBytes(problem.at.start) : [],
  );
  const marks = { node: place.node.span.space === space ? place.node.span : undefined, field: field?.span, at, damage };
  return (
    <div className="column">
      <div
        ref={scroller}
        className="hex fill"
        role="group"
        aria-label="Hex view"
        tabIndex={0}
        onKeyDown={onKeyDown}
        onClick={onClick}
      >
        <div style={{ height: extent }}>
          <div className="hex-window" style={{ height: Math.min(height, extent) }}>
            <div style={{ translate: `0 ${first * ROW_HEIGHT - top}px` }}>
              {rows.map((row) => (
                <HexRow
                  key={row}
                  bytes={bytes}
                  start={row * columns}
                  columns={columns}
                  annotations={annotations}
                  marks={marks}
                />
              ))}
            </div>
          </div>
        </div>
      </div>
      <p className="hex-status" role="status" aria-label="Byte at the cursor">
        {space > 0 && <span className="tag tag-caveat">decompressed</span>}{' '}
        <code>
          {at} ({hexadecimal(at)})
        </code>{' '}
        {field ? (
          <>
            <strong>{field.name}</strong> <code>{field.value}</code> <span className="muted">{field.meaning}</span>
          </>
        ) : (
          <span className="muted">in {place.node.label}</span>
        )}
      </p>
    </div>
  );
}
