import type { ReactNode } from 'react';
import type { Span } from '../../engine/formats/bytes.ts';
import type { Annotations } from '../../engine/inspect/annotations.ts';
import { asciiBytes, hexBytes } from '../../engine/inspect/field-text.ts';
import { offsetText } from '../../engine/inspect/print.ts';

export const ROW_HEIGHT = 20;
/** As many as `bundle.css` has. */
const TINTS = 4;

interface Marks {
  readonly node?: Span;
  /** The field at the cursor. */
  readonly field?: Span;
  readonly at: number;
  readonly damage: readonly number[];
}

interface Props {
  readonly bytes: Uint8Array;
  readonly start: number;
  readonly columns: number;
  readonly annotations: Annotations;
  readonly marks: Marks;
}

export function HexRow({ bytes, start, columns, annotations, marks }: Props): ReactNode {
  const row = bytes.subarray(start, start + columns);
  const classes = Array.from(row, (_, index) => classesOf(start + index, annotations, marks));
  const cells = (texts: readonly string[]): ReactNode =>
    texts.map((text, index) => (
      <span key={index} className={classes[index]} data-offset={start + index}>
        {text}
      </span>
    ));
  const { nodes, fields } = annotations.notes(start, start + row.length);
  return (
    <div className="hex-row" style={{ height: ROW_HEIGHT }}>
      <span className="hex-offset">{offsetText(start)}</span>
      <span className="hex-bytes" style={{ width: `${3 * columns}ch` }}>
        {cells(hexBytes(row).split(' '))}
      </span>
      <span className="hex-text" style={{ width: `${columns}ch` }}>
        {cells(asciiBytes(row).split(''))}
      </span>
      <span className="hex-notes">
        {nodes.length > 0 && <strong>{nodes.join(' › ')} </strong>}
        {fields.join(' · ')}
      </span>
    </div>
  );
}

function classesOf(offset: number, annotations: Annotations, { node, field, at, damage }: Marks): string {
  const holds = (span: Span | undefined): boolean => span !== undefined && span.start <= offset && offset < span.end;
  const rank = annotations.fieldAt(offset)?.rank;
  return [
    holds(node) && 'hex-selected',
    rank !== undefined && `hex-field hex-field-${rank % TINTS}`,
    holds(field) && 'hex-current-field',
    offset === at && 'hex-cursor',
    damage.includes(offset) && 'hex-damage',
  ]
    .filter(Boolean)
    .join(' ');
}
