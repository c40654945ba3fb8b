import type { ReactNode } from 'react';
import { STOCK_MACHINES } from '../../engine/lab/machines.ts';
import { suggestMachine } from '../../engine/lab/suggest-machine.ts';
import { hasDefect } from '../../engine/releases.ts';
import { defectsMet } from '../../engine/runtime/selection/record.ts';
import { useProject } from '../state/project.ts';
import { runAsBefore } from '../state/run-project.ts';
import { useRun } from '../state/run.ts';
import { chooseMachine, setDefect } from '../state/toolchain.ts';
import './remedies.css';

/** One click for each way out of what the latest run met: a defect, or a missing device. */
export function Remedies(): ReactNode {
  const selections = useRun((run) => run.selections);
  const progress = useRun((run) => run.progress);
  const toolchain = useProject(({ project }) => project.toolchain);
  if (progress.phase !== 'ended') return null;
  const machine = suggestMachine(selections, progress.result.exitCode === 0);
  const defects = defectsMet(selections).filter((defect) => hasDefect(toolchain, defect));
  if (machine === undefined && defects.length === 0) return null;
  return (
    <div className="remedies">
      {machine !== undefined && (
        <Remedy change={() => chooseMachine(STOCK_MACHINES[machine].listing)}>
          Run on a simulated machine: {STOCK_MACHINES[machine].title}
        </Remedy>
      )}
      {defects.map((defect) => (
        <Remedy key={defect} change={() => setDefect(defect, false)}>
          Fix {defect} and run again
        </Remedy>
      ))}
    </div>
  );
}

function Remedy({ change, children }: { change: () => void; children: ReactNode }): ReactNode {
  const perform = (): void => {
    change();
    runAsBefore();
  };
  return (
    <button type="button" className="button" onClick={perform}>
      {children}
    </button>
  );
}
