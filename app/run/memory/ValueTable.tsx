import { useEffect, useEffectEvent, useId, useMemo, useRef, useState, type ReactNode } from 'react';
import { useSize } from '../../ui/use-size.ts';
import { Readout } from '../stage/Stage.tsx';
import { moveByKey, ValueFacts, type FormProps } from './cursor.tsx';
import { ScrollAxis } from './scroll-axis.ts';

const ROW_HEIGHT = 24;
const HEADER_WIDTH = 68;
const CHARACTER_WIDTH = 7.3;
const CELL_PADDING = 18;

/** Only the cells in view exist, in both directions. */
export function ValueTable(props: FormProps): ReactNode {
  const { grid, cursor, onMove } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const size = useSize(scroller) ?? { width: 0, height: 0 };
  const [scrolled, setScrolled] = useState({ left: 0, top: 0 });
  const cursorId = useId();
  const characters = useMemo(() => Math.max(grid.values.longestText(), String(grid.width).length), [grid]);
  const cellWidth = Math.ceil(characters * CHARACTER_WIDTH) + CELL_PADDING;
  const down = new ScrollAxis(grid.rows, ROW_HEIGHT, size.height - ROW_HEIGHT);
  const across = new ScrollAxis(grid.width, cellWidth, size.width - HEADER_WIDTH);
  const [rows, columns] = [down.shownAt(scrolled.top), across.shownAt(scrolled.left)];
  const at = grid.cellOf(cursor);

  const reveal = useEffectEvent(() => {
    scroller.current?.scrollTo(across.revealing(at.column, scrolled.left), down.revealing(at.row, scrolled.top));
  });
  const isMeasured = size.height > 0;
  useEffect(() => {
    if (isMeasured) reveal();
  }, [cursor, isMeasured]);

  return (
    <>
      <div
        ref={scroller}
        className="value-table"
        role="grid"
        aria-label="Values"
        aria-rowcount={grid.rows + 1}
        aria-colcount={grid.width + 1}
        aria-activedescendant={rows.includes(at.row) && columns.includes(at.column) ? cursorId : undefined}
        tabIndex={0}
        onScroll={({ currentTarget }) => setScrolled({ left: currentTarget.scrollLeft, top: currentTarget.scrollTop })}
        onKeyDown={(event) => moveByKey(props, event.key) && event.preventDefault()}
      >
        <div style={{ width: size.width + across.range, height: size.height + down.range }}>
          <div
            className="value-cells"
            style={{
              ...size,
              gridTemplateColumns: `${HEADER_WIDTH}px repeat(${columns.length}, ${cellWidth}px)`,
              lineHeight: `${ROW_HEIGHT}px`,
            }}
          >
            <div role="row" aria-rowindex={1}>
              <span role="columnheader">row</span>
              {columns.map((column) => (
                <span key={column} role="columnheader" aria-colindex={column + 2}>
                  {column}
                </span>
              ))}
            </div>
            {rows.map((row) => (
              <div key={row} role="row" aria-rowindex={row + 2}>
                <span role="rowheader">{grid.firstRow + row}</span>
                {columns.map((column) => {
                  const index = grid.indexAt(row, column);
                  return (
                    <span
                      key={column}
                      id={index === cursor ? cursorId : undefined}
                      role="gridcell"
                      aria-colindex={column + 2}
                      aria-selected={index === cursor}
                      onClick={() => onMove(index ?? cursor)}
                    >
                      {index !== undefined && grid.values.text(index)}
                    </span>
                  );
                })}
              </div>
            ))}
          </div>
        </div>
      </div>
      <Readout>
        <ValueFacts grid={grid} index={cursor} />
      </Readout>
    </>
  );
}
