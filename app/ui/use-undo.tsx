import { useState, type ReactNode } from 'react';

interface Step {
  readonly text: string;
  readonly undo: () => void;
}

/** For deletions inside a dialog, where a notice would be out of reach. Gives a line to show, and the way to add to it. */
export function useUndo(): [line: ReactNode, offer: (text: string, undo: () => void) => void] {
  const [steps, setSteps] = useState<readonly Step[]>([]);
  const last = steps.at(-1);
  const undoLast = (): void => {
    setSteps(steps.slice(0, -1));
    last?.undo();
  };
  const line = (
    <p className="undo-line" role="status">
      {last && (
        <>
          {last.text} {/* The row that had the focus has gone. */}
          <button key={steps.length} type="button" className="link" autoFocus onClick={undoLast}>
            Undo
          </button>
        </>
      )}
    </p>
  );
  return [line, (text, undo) => setSteps((earlier) => [...earlier, { text, undo }])];
}
