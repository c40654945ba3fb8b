import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { asSentence } from '../ui/format.ts';

const MOST_REMARKS = 100;

interface Props {
  readonly title: string;
  /** Why the choice in `children` is proposed. */
  readonly reasons?: readonly string[];
  readonly children: ReactNode;
}

/** One thing that was found in files or in a report, with the controls that correct it. */
export function Finding({ title, reasons = [], children }: Props): ReactNode {
  return (
    <section className="found">
      <h3>{title}</h3>
      {children}
      {reasons.length > 0 && <p className="muted">{reasons.map(asSentence).join(' ')}</p>}
    </section>
  );
}

export function Remarks({ title, remarks }: { title: string; remarks: readonly string[] }): ReactNode {
  return (
    remarks.length > 0 && (
      <Finding title={title}>
        <ul className="remarks" aria-label={title} tabIndex={0}>
          {remarks.slice(0, MOST_REMARKS).map((remark, index) => (
            <li key={index}>
              <TriangleAlert size={13} />
              {remark}
            </li>
          ))}
          {remarks.length > MOST_REMARKS && <li>and {remarks.length - MOST_REMARKS} more</li>}
        </ul>
      </Finding>
    )
  );
}

interface ChoiceProps {
  readonly label: string;
  readonly titles: readonly string[];
  readonly chosen: number;
  readonly onChoose: (index: number) => void;
}

export function Choice({ label, titles, chosen, onChoose }: ChoiceProps): ReactNode {
  return (
    <select
      className="field"
      aria-label={label}
      value={chosen}
      onChange={({ target }) => onChoose(Number(target.value))}
    >
      {titles.map((title, index) => (
        <option key={index} value={index}>
          {title}
        </option>
      ))}
    </select>
  );
}
