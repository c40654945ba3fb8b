import { TriangleAlert } from 'lucide-react';
import { createContext, useContext, type ReactNode } from 'react';
import { asSentence } from '../ui/format.ts';

const MOST_REMARKS = 100;

/** Shows lines of the text that the findings come from. With it, "line 3" in a reason is a button. */
export const ShowLines = createContext<((first: number, last: number) => void) | undefined>(undefined);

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
      {reasons.length > 0 && <Reasons text={reasons.map(asSentence).join(' ')} />}
    </section>
  );
}

function Reasons({ text }: { text: string }): ReactNode {
  const showLines = useContext(ShowLines);
  const pieces = text.split(/(\b[Ll]ines? \d+(?:(?:–|, | to )\d+)*)/).map((piece, index) => {
    if (!showLines || index % 2 === 0) return piece;
    const numbers = piece.match(/\d+/g)?.map(Number) ?? [];
    return (
      <button
        key={index}
        type="button"
        className="link"
        onClick={() => showLines(Math.min(...numbers), Math.max(...numbers))}
      >
        {piece}
      </button>
    );
  });
  return <p className="muted">{pieces}</p>;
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
