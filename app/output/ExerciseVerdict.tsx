import { CircleCheck, CircleX } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Judgement } from '../../engine/share/exercise.ts';

const LABELS = { same: '', missing: 'expected', extra: 'printed' };

export function ExerciseVerdict({ judgement }: { judgement: Judgement }): ReactNode {
  const { passes, summary, difference, isCut } = judgement;
  const Icon = passes ? CircleCheck : CircleX;
  return (
    <section className="exercise" aria-label="Exercise" data-passes={passes}>
      <p role="status">
        <Icon size={16} />
        <span>
          <b>{passes ? 'Exercise passed' : 'Exercise not passed'}:</b> {summary}.
        </span>
      </p>
      {difference.length > 0 && (
        <table className="difference" aria-label="Difference from the expected output">
          <tbody>
            {difference.map(({ kind, number, text }) => (
              <tr key={`${kind} ${number}`} data-kind={kind}>
                <td className="muted figure">{number}</td>
                <td>{LABELS[kind]}</td>
                <td>{text}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {isCut && <span className="muted">More differences follow.</span>}
    </section>
  );
}
